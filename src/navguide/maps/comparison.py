"""Compares the map files on disk with what they should be, and says how to mend them."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from urllib.parse import unquote

from navguide.core.changes import Change, current_content
from navguide.core.diagnostics import Diagnostic, Report, Span, at
from navguide.core.paths import join, parent_of
from navguide.core.snapshot import DiskSnapshot
from navguide.core.text import line_end_of, normalized
from navguide.guide.faults.document import CLOSER, OPENER
from navguide.maps import faults
from navguide.maps.layout import INDEX_NAME, MAP_NAME, NOTES_MARKER, VERSION, Pair, fingerprint

_HEADER = re.compile(r"<!-- navguide (?:index|map) (\d+)(?:, of index (\w+))? -->")
_LINK = re.compile(r"(?:(?<=`)|\[(?:Map|Index|Parent))\]\(([^()\s]*\.pi-map[.\w]*)\)")
_NOTES = (
    re.compile(rb"(?m)^" + re.escape(NOTES_MARKER.encode()) + rb"[ \t]*\r?(?:\n|\Z)"),
    re.compile(rb"(?m)^## Notes[ \t]*\r?(?:\n|\Z)"),
)


@dataclass(slots=True)
class Upkeep:
    """Reports name their files from the root."""

    reports: list[Report] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    unmended: list[Report] = field(default_factory=list)
    """What the changes leave: files that are not ours, and notes that have lost their directory."""


@dataclass(frozen=True, slots=True)
class _Present:
    data: bytes
    generated: str
    notes: bytes
    is_ours: bool


def compare(
    snapshot: DiskSnapshot,
    directories: Iterable[str],
    pairs: Mapping[str, Pair],
    *,
    force: bool = False,
) -> Upkeep:
    """`directories` are those to look in. Map files in one that has no pair are to go."""
    upkeep = Upkeep()
    for directory in sorted({*directories, *pairs}):
        paths = [join(directory, INDEX_NAME), join(directory, MAP_NAME)]
        found = [_read(snapshot, path) for path in paths]
        for path, present, wanted in zip(
            paths, found, pairs.get(directory, (None, None)), strict=True
        ):
            if wanted is None and not (present and present.is_ours):
                continue
            problems = _problems(snapshot, path, present, wanted, found[0])
            report = Report(path, tuple(problems), present.generated if present else "")
            if report.diagnostics:
                upkeep.reports.append(report)
            if present and present.is_ours and present.generated == wanted:
                continue
            is_precious = present and (
                not present.is_ours or (not wanted and present.notes.strip())
            )
            if (is_precious and not force) or snapshot.kind(path) not in (None, "file"):
                upkeep.unmended.append(report)
            else:
                upkeep.changes.append(_change(os.path.join(snapshot.root, path), present, wanted))
    return upkeep


def _read(snapshot: DiskSnapshot, path: str) -> _Present | None:
    kind = snapshot.kind(path)
    if kind is None:
        return None
    data = (current_content(f"{snapshot.root}/{path}") if kind == "file" else None) or b""
    marker = _NOTES[0].search(data)
    split = marker or _NOTES[1].search(data)
    end = split.end() if split else len(data)
    generated = normalized(data[:end].decode(errors="replace"))
    header = _HEADER.search(generated)
    is_ours = (
        header[1] == str(VERSION)
        if header
        else bool(marker) or (kind == "file" and not data.strip())
    )
    return _Present(data, generated, data[end:] if is_ours else b"", is_ours)


def _change(path: str, present: _Present | None, wanted: str | None) -> Change:
    if wanted is None or present is None:
        return Change(path, present.data if present else None, wanted.encode() if wanted else None)
    line_end = line_end_of(present.data[:200].decode(errors="replace"))
    notes = present.notes if path.endswith(MAP_NAME) else b""
    return Change(path, present.data, wanted.replace("\n", line_end).encode() + notes)


def _problems(
    snapshot: DiskSnapshot,
    path: str,
    present: _Present | None,
    wanted: str | None,
    index: _Present | None,
) -> Iterator[Diagnostic]:
    if present is None:
        yield faults.MissingMap(None, "this file", "none")
        return
    if wanted is None:
        found = "one with notes, which only --force removes" if present.notes.strip() else "one"
        yield faults.OrphanedMap(None, "no map file here", found)
        return
    text, first = present.generated, at(1)
    header = _HEADER.match(text)
    landmarks = (f"\n{OPENER}\n", f"\n{CLOSER}\n") if present is index else (NOTES_MARKER,)
    if not present.is_ours:
        yield faults.BrokenMap(
            first, "a file that we wrote", "another, which only --force replaces"
        )
        return
    if not header or not all(each in text for each in landmarks):
        yield faults.BrokenMap(first, "the header and the markers", "them damaged")
    elif text != wanted:
        pairs = enumerate(zip_longest(text.split("\n"), wanted.split("\n")), 1)
        line = next(number for number, (found, expected) in pairs if found != expected)
        yield faults.StaleMap(at(line), "what the files now give", "something else")
    if (
        header
        and header[2]
        and index
        and index.is_ours
        and header[2] != fingerprint(index.generated)
    ):
        yield faults.DisagreeingMaps(first, "the map of the index beside it", "that of another")
    # A child's link is right as long as the map is, and its absence is reported there.
    for link in _LINK.finditer(text if text != wanted else text.partition("\n## ")[0]):
        target = posixpath.normpath(join(parent_of(path), unquote(link[1])))
        if snapshot.kind(target) is None:
            yield faults.DeadLink(Span(text.count("\n", 0, link.start()) + 1, 1, 1), target)
