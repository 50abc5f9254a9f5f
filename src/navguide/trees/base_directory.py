"""Settles a tree's base, and whether the tree is about this repository at all."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from navguide.core.paths import ancestors, name_of
from navguide.trees.blocks import Block
from navguide.trees.confidence import reason_to_skip, without_doubtful_faults
from navguide.trees.entries import Entry, entries_of
from navguide.trees.matching import Files, Reading, joined, match
from navguide.trees.path_heuristics import is_commonplace, is_literal

_MOST_GUESSES = 6


def judge(block: Block, files: Files, home: str) -> Reading:
    """`home` is the directory of the block's document."""
    entries = entries_of(block)
    if block.is_off:
        return Reading(block, entries, (), "", skipped="a comment turns it off")
    if block.base is not None:
        base = joined("", block.base) or ""
        return without_doubtful_faults(_best(_readings(block, entries, files, home, [base])), files)
    near = list(dict.fromkeys([home, *reversed(ancestors(home)), ""]))
    obvious = list(_readings(block, entries, files, home, near))
    best = _best(obvious)
    if best.count("stale"):
        far = [base for base in _likely_bases(entries, files) if base not in near]
        guesses = [replace(r, is_guess=True) for r in _readings(block, entries, files, home, far)]
        guesses = [each for each in guesses if not any(_contradicts(each, o) for o in obvious)]
        best = _with_nicknames(_best([best, *guesses]), files, home)
    best = without_doubtful_faults(best, files)
    return replace(best, skipped=reason_to_skip(best, files))


def _readings(
    block: Block, entries: list[Entry], files: Files, home: str, bases: list[str]
) -> Iterator[Reading]:
    for base in bases:
        yield Reading(block, entries, match(entries, files, base, home, {}), base)
        if _has_header(block, entries):
            yield Reading(block, entries, match(entries, files, base, home, {0: base}), base)


def _best(readings: Iterable[Reading]) -> Reading:
    """The earliest of those that find most. A header that exists counts for half."""

    def merit(reading: Reading) -> tuple[float, bool]:
        states = [each.state for each in reading.matches]
        has_header = _has_header(reading.block, reading.entries)
        found = states.count("found") - 0.5 * (has_header and states[0] == "found")
        return found, has_header and states[0] == "alias"

    return max(readings, key=merit)


def _contradicts(guess: Reading, near: Reading) -> bool:
    """Whether the guess loses a telling entry that lies just where the document says."""
    return any(
        (there.state, here.state) == ("stale", "found") and not is_commonplace(entry.name)
        for entry, there, here in zip(guess.entries, guess.matches, near.matches, strict=True)
    )


def _has_header(block: Block, entries: Sequence[Entry]) -> bool:
    """Whether the first row stands above the others, and so may be any name for the base."""
    tops = sum(entry.parent is None and entry.claim in ("path", "word") for entry in entries[1:])
    return len(entries) > 1 and not tops and entries[1].parent == 0 and not entries[0].is_branch


def _likely_bases(entries: Sequence[Entry], files: Files, top: int = 0) -> list[str]:
    outer = (e for e in entries if e.parent in (None, top) and is_literal(e.name))
    votes = Counter(home for entry in outer for home in files.homes_of(entry.name.strip("/")))
    header = name_of(entries[top].name.strip("/"))
    ranked = sorted(votes, key=lambda home: (-votes[home], name_of(home) != header, len(home)))
    return ranked[:_MOST_GUESSES]


def _with_nicknames(reading: Reading, files: Files, home: str) -> Reading:
    """Where a block has several drawings, each may have a base of its own."""
    entries = reading.entries
    aliases = {i: each.path for i, each in enumerate(reading.matches) if each.state == "alias"}
    children: dict[int, list[Entry]] = {}
    for entry in entries:
        if entry.parent is not None and entry.is_branch and entry.claim == "path":
            children.setdefault(entry.parent, []).append(entry)
    for index, inner in children.items():
        top = entries[index]
        if top.parent is None and not top.is_branch and reading.matches[index].state == "stale":
            votes = Counter(h for each in inner for h in files.homes_of(each.name.strip("/")))
            for place, count in votes.most_common(1):
                if count > 1 and count * 3 >= len(inner) * 2:
                    aliases[index] = place
    return replace(reading, matches=match(entries, files, reading.base, home, aliases))
