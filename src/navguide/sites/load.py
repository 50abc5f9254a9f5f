"""Finds the index files at a place: a file, a directory or a URL."""

import os
import re
from collections.abc import Iterable, Iterator

from navguide.core import disk
from navguide.core.diagnostics import Diagnostic, Report, at, in_line_order
from navguide.core.errors import NavguideError
from navguide.core.faults import InputRejected, Warn
from navguide.repo.snapshot import DiskSnapshot
from navguide.sites.check import disagreements, faults_of, missing_pages
from navguide.sites.faults import WrongCount
from navguide.sites.formats import MAX_BYTES, PUBLISHED, IndexFile, read_document
from navguide.sites.model import Index


def is_url(place: str) -> bool:
    return bool(re.match(r"(?i)https?://", place))


def open_index(place: str) -> Index:
    """The first that can be read, in the order of discovery."""
    failure = f"found no index at '{place}'"
    for name, data in index_files(place, lambda skipped: None):  # Any one format will do.
        try:
            return read_document(data, name if is_url(name) else "").index
        except InputRejected as rejection:
            span = rejection.diagnostic.span
            failure = f"{name}{f':{span.line}' if span else ''}: {rejection}"
    raise NavguideError(failure)


def check_files(files: Iterable[tuple[str, bytes]], pages: str | None) -> list[Report]:
    """Check each format, and compare it with the first."""
    reports = []
    first: tuple[str, IndexFile] | None = None
    for name, data in files:
        try:
            document = read_document(data, name if is_url(name) else "")
        except InputRejected as rejection:
            reports.append(Report(name, (rejection.diagnostic,)))
            continue
        found = list(faults_of(document))
        if first:
            found += sorted(
                disagreements(document.index, first[1].index, first[0]), key=lambda f: f.message
            )
        else:
            first = (os.path.basename(name), document)
            found += missing_pages(document.index, DiskSnapshot(pages)) if pages else ()
        found += () if is_url(name) else _catalogue_faults(document.index, os.path.dirname(name))
        reports.append(Report(name, in_line_order(found), document.text))
    return reports


def index_files(place: str, warn: Warn) -> Iterator[tuple[str, bytes]]:
    if is_url(place):
        from navguide.sites.fetch import discover

        yield from discover(place, warn)
    elif os.path.isdir(place):
        home = os.path.join(place, ".well-known")
        paths = (
            os.path.join(home if os.path.isdir(home) else place, f"agents.{e}") for e in PUBLISHED
        )
        yield from ((path, disk.content(path, MAX_BYTES)) for path in paths if os.path.isfile(path))
    else:
        yield place, disk.content(place, MAX_BYTES)


def _catalogue_faults(catalogue: Index, home: str) -> Iterator[Diagnostic]:
    """Against the sets that lie in or beside the catalogue's directory."""
    for each in catalogue.sets:
        name = each.path.strip("/").rpartition("/")[2].strip(".")
        places = (os.path.join(home, up, name) for up in (os.curdir, os.pardir) if name)
        if place := next(filter(os.path.isdir, places), None):
            index = open_index(place)
            real = {"pages": sum(1 for _ in index.pages()), "sections": len(index.sections)}
            for unit, stated in (("pages", each.total_pages), ("sections", each.sections)):
                if stated not in (None, real[unit]):
                    yield WrongCount(
                        at(each.line),
                        f"{stated} {unit} in '{each.name}', as stated",
                        str(real[unit]),
                    )
