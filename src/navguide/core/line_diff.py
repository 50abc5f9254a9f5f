"""Compares two versions of a file line by line, in time that grows with their length."""

from bisect import bisect_left
from collections import Counter
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile

_MAX_COMPARISONS = 300 * 300


@lru_cache(maxsize=16)
def line_differences(
    then: tuple[str, ...], now: tuple[str, ...]
) -> list[tuple[str, int, int, int, int]]:
    """The opcodes, in difflib's form.

    difflib takes quadratic time, so it gets only the stretches between fixed points.
    """
    found, start, new_start = [], 0, 0
    for end, new_end in [*_fixed_points(then, now), (len(then), len(now))]:
        old, new = then[start:end], now[new_start:new_end]
        for kind, *ends in _opcodes(old, new):
            found.append(
                (kind, start + ends[0], start + ends[1], new_start + ends[2], new_start + ends[3])
            )
        start, new_start = end, new_end
    return found


def _fixed_points(then: tuple[str, ...], now: tuple[str, ...]) -> list[tuple[int, int]]:
    """Where the lines stand that each version has once, as many as keep their order."""
    counts, places = Counter(then), {text: at for at, text in enumerate(now)}
    once = {text for text, count in Counter(now).items() if count == counts[text] == 1}
    pairs = [(at, places[text]) for at, text in enumerate(then) if text in once]
    # The longest rising run of the new places, by patience sorting.
    tops: list[int] = []
    previous: list[int | None] = []
    for number, (_, place) in enumerate(pairs):
        pile = bisect_left(tops, place, key=lambda top: pairs[top][1])
        previous.append(tops[pile - 1] if pile else None)
        tops[pile : pile + 1] = [number]
    run, last = [], tops[-1] if tops else None
    while last is not None:
        run.append(pairs[last])
        last = previous[last]
    return run[::-1]


def _opcodes(old: tuple[str, ...], new: tuple[str, ...]) -> list[tuple[str, int, int, int, int]]:
    """Past the limit, only the equal lines at the two ends are matched."""
    if old == new:
        return [("equal", 0, len(old), 0, len(new))]
    if len(old) * len(new) <= _MAX_COMPARISONS:
        return list(SequenceMatcher(None, old, new, autojunk=False).get_opcodes())
    head = _equal_start(old, new)
    tail = _equal_start(old[head:][::-1], new[head:][::-1])
    end, new_end = len(old) - tail, len(new) - tail
    return [
        ("equal", 0, head, 0, head),
        ("replace", head, end, head, new_end),
        ("equal", end, len(old), new_end, len(new)),
    ]


def _equal_start(one: tuple[str, ...], other: tuple[str, ...]) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, one, other)))
