"""Finds the block in a document: its markers, less those that are examples or prose."""

import re
from bisect import bisect
from dataclasses import dataclass
from functools import cache

from navguide.core.diagnostics import Diagnostic, Span, at
from navguide.core.text import BLANKS, indent_of
from navguide.documents.markdown.fences import fences
from navguide.guide.faults import BadMarker, MissingBlock, MultipleBlocks, UnclosedBlock
from navguide.guide.syntax.lines import read_marker, terminal_pattern


@dataclass(frozen=True, slots=True)
class Marker:
    """A line that starts like a marker. `start` and `end` are offsets in the normalized text."""

    span: Span
    start: int
    end: int
    opens: bool
    well_formed: bool
    ignores: bool
    has_text_after: bool


@dataclass(frozen=True, slots=True)
class GuideBlock:
    opener: Marker | None
    closer: Marker | None
    faults: dict[int, Diagnostic]
    """By line number. A line gets at most one fault."""
    is_fenced: bool


def find_block(text: str) -> GuideBlock:
    opener = closer = None
    faults: dict[int, Diagnostic] = {}
    open_blocks = 0
    markers, is_fenced = _markers_that_count(text)
    for marker in markers:
        if not marker.well_formed:
            faults[marker.span.line] = BadMarker(marker.span, marker.opens)
        if marker.opens:
            if opener:
                faults.setdefault(marker.span.line, MultipleBlocks(marker.span, opener.span.line))
            opener = opener or marker
            open_blocks += 1
        elif open_blocks:
            closer = closer or marker
            open_blocks -= 1
        else:
            faults[marker.span.line] = BadMarker(marker.span, opens=False, stray=True)
    if not opener:
        faults.setdefault(1, MissingBlock(at(1)))
    elif not closer:
        faults.setdefault(opener.span.line, UnclosedBlock(opener.span))
    return GuideBlock(opener, closer, faults, is_fenced)


def _markers_that_count(text: str) -> tuple[list[Marker], bool]:
    """The markers outside fences. If there are none, the markers inside fences."""
    markers = _marker_lines(text)
    if any(marker.opens and marker.well_formed for marker in markers):
        markers = [marker for marker in markers if not marker.has_text_after]
    if not markers:
        return [], False
    edges = [edge for fence in fences(text[: markers[-1].end] + "\n") for edge in fence]
    unfenced = [marker for marker in markers if bisect(edges, marker.start) % 2 == 0]
    return unfenced or markers, not unfenced


def _marker_lines(text: str) -> list[Marker]:
    markers = []
    number, counted_to = 1, 0
    read = cache(_read_marker)
    for match in _marker_start().finditer(f"\n{text}"):
        start, end, line = match.start(), match.end() - 1, match[0][1:]
        number += text.count("\n", counted_to, start)
        counted_to = start
        span = Span(number, len(indent_of(line)) + 1, len(line.rstrip(BLANKS)) + 1)
        markers.append(Marker(span, start, end, bool(match["opens"]), *read(line)))
    return markers


def _read_marker(line: str) -> tuple[bool, bool, bool]:
    """Whether it is well formed, whether it says `ignore=true`, and whether text follows it."""
    ignores = read_marker(line)
    if ignores is None:
        return False, False, bool(line.partition(">")[2].strip(BLANKS))
    return True, ignores, False


@cache
def _marker_start() -> re.Pattern[str]:
    """A quick test that saves parsing the prose, which may be most of 8 MiB."""
    indent, opens = map(terminal_pattern, ("INDENT", "OPEN_TAG"))
    closes = opens.replace("<", "</")
    return re.compile(f"\n(?>{indent})?(?:(?P<opens>{opens})|{closes}).*")
