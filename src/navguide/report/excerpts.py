"""Faults for a person: grouped by file, each above its line, with the reference marked."""

import unicodedata
from collections.abc import Iterable, Iterator

from navguide.core.diagnostics import Diagnostic, Report, Span, details_of
from navguide.core.text import normalized, printable
from navguide.report.text import coloured, line_of

_WIDTH = 100
_BEFORE = 40


def render(reports: Iterable[Report], *, colour: bool = False) -> str:
    groups = ("".join(_group(each, colour)) for each in reports if each.diagnostics)
    return "".join(f"{group}\n" for group in groups)


def _group(report: Report, colour: bool) -> Iterator[str]:
    lines = normalized(report.text).split("\n")
    for each in report.diagnostics:
        yield line_of(report.file, each, colour)
        if each.span and each.span.line <= len(lines) and lines[each.span.line - 1].strip():
            yield from _excerpt(lines[each.span.line - 1], each.span, each, colour)


def _excerpt(line: str, span: Span, diagnostic: Diagnostic, colour: bool) -> Iterator[str]:
    start, end = span.column - 1, min(span.end_column - 1, span.column + _WIDTH)
    cut = max(0, start - _BEFORE) if len(line) > _WIDTH else 0
    stop = max(end, cut + _WIDTH)
    before, marked, after = (
        printable(e.replace("\t", " ")) for e in (line[cut:start], line[start:end], line[end:stop])
    )
    before, after = "…" * bool(cut) + before, after + "…" * (stop < len(line))
    gutter = f"{span.line:>5} | "
    yield f"{gutter}{before}{marked}{after}".rstrip() + "\n"
    if marked:
        repair = printable(details_of(diagnostic).get("replacement") or "")
        marks = coloured("^" * _width(marked), diagnostic) if colour else "^" * _width(marked)
        margin = "| ".rjust(len(gutter)) + " " * _width(before)
        yield f"{margin}{marks} fix: {repair}\n" if repair else f"{margin}{marks}\n"


def _width(text: str) -> int:
    """In a terminal's cells."""
    visible = (each for each in text if unicodedata.category(each) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in visible)
