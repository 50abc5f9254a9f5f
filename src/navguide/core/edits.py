"""Changes to a text as values, so that a command and an editor can apply the same ones."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from navguide.core.text import lines_with_ends


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces whole lines, from `line` up to but not including `end_line`. They count from 1."""

    line: int
    end_line: int
    text: str


def edits_between(before: str, after: str) -> tuple[Edit, ...]:
    """In order and without overlap, all in terms of `before`."""
    old, new = lines_with_ends(before), lines_with_ends(after)
    return tuple(
        Edit(old_start + 1, old_end + 1, "".join(new[start:end]))
        for kind, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    )
