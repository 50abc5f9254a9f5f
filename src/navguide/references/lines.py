"""Judges a line number: `path:12` means the text that stood there when it was written."""

from difflib import SequenceMatcher
from functools import lru_cache

from navguide.references.faults import MovedLine
from navguide.references.hedges import excuse
from navguide.references.model import Excused, Located, PathReference, Verdict
from navguide.references.scope import Scope, finding

_STILL_THE_LINE = 0.6
"""How alike an edited line must be."""
_LEAST_TELLING = 12
"""A shorter line, such as `}`, is found again only by its neighbours."""


def judge_lines(reference: PathReference, scope: Scope, path: str) -> Verdict:
    """None if the lines still hold."""
    now = _lines(scope.repository.read(path))
    numbers = _followed(reference, scope, path, now)
    first, said = reference.lines[0], f"`{reference.whole}`"
    if numbers is None or numbers[0] == int(first.text):
        return None
    hedges = reference.context.hedges
    if hedges.is_example and (reason := excuse(hedges)):
        return Excused(reason)
    changes = _changes(reference, numbers)
    if numbers[0] is None:
        what = (
            "is past the end of the file"
            if int(first.text) > len(now)
            else "pointed at a line that is gone"
        )
        return finding(MovedLine(first.span, reference.whole, f"{said} {what}"))
    explanation = f"{said} pointed at what is now line {numbers[0]}"
    replacement = reference.text + reference.whole[len(reference.text) :].replace(
        first.text, str(numbers[0]), 1
    )
    if len(changes) > 1:
        replacement = replacement.removesuffix(reference.lines[1].text) + changes[1][1]
    fault = MovedLine(
        first.span, reference.whole, explanation, replacement=replacement if changes else None
    )
    return finding(fault, changes + _echoed(reference, numbers))


def line_changes(
    reference: PathReference, scope: Scope, old: str, new: str
) -> list[tuple[Located, str]]:
    """Once a path is rewritten, its line's history starts anew. So both are repaired together."""
    if not reference.lines or scope.repository.files.kind(new) != "file":
        return []
    numbers = _followed(reference, scope, old, _lines(scope.repository.read(new))) or [None]
    return _changes(reference, numbers) + _echoed(reference, numbers)


def _changes(reference: PathReference, numbers: list[int | None]) -> list[tuple[Located, str]]:
    if None in numbers or numbers != sorted(filter(None, numbers)):
        return []
    return list(zip(reference.lines, map(str, numbers), strict=False))


def _echoed(reference: PathReference, numbers: list[int | None]) -> list[tuple[Located, str]]:
    written = [each.text for each in reference.lines]
    alike = (
        e for e in reference.echoes if [line.text for line in e.lines] == written[: len(e.lines)]
    )
    return [change for echo in alike for change in _changes(echo, numbers)]


def _followed(
    reference: PathReference, scope: Scope, path: str, now: tuple[str, ...]
) -> list[int | None] | None:
    """Where each line stands now. None if history does not show what it pointed at."""
    mention = scope.provenance.first(reference.whole.lstrip("./"))
    if mention is None or (scope.repository.history.is_shallow and not mention.position):
        return None
    then = _lines(scope.read_at(mention.state, path) or b"")
    if not all(0 < int(each.text) <= len(then) for each in reference.lines):
        return None
    return [_follow(then, now, int(each.text) - 1) for each in reference.lines]


def _follow(then: tuple[str, ...], now: tuple[str, ...], index: int) -> int | None:
    text = then[index]
    if len(text) >= _LEAST_TELLING and then.count(text) == now.count(text) == 1:
        return now.index(text) + 1
    for kind, start, end, new_start, new_end in _differences(then, now):
        if start <= index < end:
            if kind == "equal":
                return new_start + index - start + 1
            edited = range(new_start, min(new_end, new_start + 200))
            likeness = {
                at: SequenceMatcher(None, text[:200], now[at][:200]).ratio() for at in edited
            }
            best = max(likeness, key=likeness.__getitem__, default=None)
            # Only the same text proves a move. A line edited where it stood is still right.
            return index + 1 if best == index and likeness[index] >= _STILL_THE_LINE else None
    return None


@lru_cache(maxsize=16)
def _differences(
    then: tuple[str, ...], now: tuple[str, ...]
) -> list[tuple[str, int, int, int, int]]:
    return list(SequenceMatcher(None, then, now).get_opcodes())


@lru_cache(maxsize=16)
def _lines(content: bytes) -> tuple[str, ...]:
    return tuple(line.decode(errors="replace").strip() for line in content.splitlines())
