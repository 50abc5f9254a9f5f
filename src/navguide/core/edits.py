"""Changes to a text as values, so that a command and an editor can apply the same ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

from navguide.core.diagnostics import Span
from navguide.core.text import BYTE_ORDER_MARK, lines_with_ends


@dataclass(frozen=True, slots=True)
class Edit:
    """Replaces from one place up to but not including another. All count from 1."""

    line: int
    end_line: int
    text: str
    column: int = 1
    end_column: int = 1


def replacing(span: Span, text: str) -> Edit:
    return Edit(span.line, span.line, text, span.column, span.end_column)


def applied(text: str, edits: Iterable[Edit]) -> str:
    """An edit that overlaps an earlier one is left out."""
    starts = [0, *accumulate(map(len, lines_with_ends(text)))]
    pieces, position = [], 0
    for edit in sorted(edits, key=lambda each: (each.line, each.column)):
        start, end = starts[edit.line - 1], starts[edit.end_line - 1]
        # Columns do not count a byte-order mark.
        mark = (
            edit.line == edit.end_line == 1 and edit.end_column > 1 and text[0] == BYTE_ORDER_MARK
        )
        if (start := start + edit.column - 1 + mark) >= position:
            pieces += [text[position:start], edit.text]
            position = end + edit.end_column - 1 + mark
    return "".join([*pieces, text[position:]])


def edits_between(before: str, after: str) -> tuple[Edit, ...]:
    """In order and without overlap, all in terms of `before`."""
    old, new = lines_with_ends(before), lines_with_ends(after)
    return tuple(
        Edit(old_start + 1, old_end + 1, "".join(new[start:end]))
        for kind, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    )
