"""Site indexes in files, directories and on hosts."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from navguide.core import disk
from navguide.core.changes import Change, current_content
from navguide.core.diagnostics import Diagnostic, Report, at, in_line_order
from navguide.core.errors import NavguideError, UsageError
from navguide.core.faults import InputRejected, SkippedPath, Warn
from navguide.core.text import decode, normalized
from navguide.repo.ignore import Rules, exclude_patterns
from navguide.repo.locate import display_path
from navguide.repo.snapshot import DiskSnapshot
from navguide.sites.check import disagreements, faults_of, missing_pages
from navguide.sites.faults import WrongCount
from navguide.sites.formats import MAX_BYTES, PUBLISHED, IndexFile, read, read_document, render
from navguide.sites.formats.shape import title_from
from navguide.sites.model import Index, Page
from navguide.sites.navigate import find


def is_url(place: str) -> bool:
    return bool(re.match(r"(?i)https?://", place))


def open_index(place: str) -> Index:
    """The first that can be read, in the order of discovery."""
    failure = f"found no index at '{place}'"
    for name, data in _files(place, lambda skipped: None):  # Any one format will do.
        try:
            return read_document(data, name if is_url(name) else "").index
        except InputRejected as rejection:
            span = rejection.diagnostic.span
            failure = f"{name}{f':{span.line}' if span else ''}: {rejection}"
    raise NavguideError(failure)


def page_object(index: Index, section: str, page: Page) -> dict[str, Any]:
    title = page.title or title_from(page.path)
    details = {"method": page.method, "sdk": page.sdk, "description": page.description}
    known = {
        "path": page.path,
        "url": index.url_of(page.path) + page.suffix,
        "title": title,
        "type": page.type,
    }
    return known | {"section": section} | {key: value for key, value in details.items() if value}


def look_up(place: str, text: str, top: int) -> list[dict[str, Any]]:
    index = open_index(place)
    if index.sets and not index.sections:
        raise NavguideError(
            f"this is a catalogue; ask one of: {', '.join(e.path for e in index.sets)}"
        )
    return [
        page_object(index, hit.section, hit.page) | {"score": hit.score}
        for hit in find(index, text, top)
    ]


def check_all(place: str, pages: str | None, warn: Warn) -> list[Report]:
    """Each format that is there, and each against the first."""
    reports = []
    first: tuple[str, IndexFile] | None = None
    for name, data in _files(place, warn):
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
        found += () if is_url(place) else _catalogue_faults(document.index, os.path.dirname(name))
        reports.append(Report(name, in_line_order(found), document.text))
    if not reports:
        raise NavguideError(f"found no index at '{place}'")
    return reports


def build_changes(
    source: str,
    url: str,
    output: str,
    *,
    name: str,
    exclude: list[str],
    nginx: str | None,
    warn: Warn,
) -> list[Change]:
    from navguide.sites import sources
    from navguide.sites.build import build
    from navguide.sites.ownership import is_our_nginx_snippet, written_by_build
    from navguide.sites.serve import nginx_snippet

    if not re.fullmatch(r"https?://[\w.:-]+(?:/[^\s?#\[\]]*)?", url):
        raise UsageError(
            f"--url must be the site's address, such as https://docs.example.org, not '{url}'"
        )
    unseen: list[SkippedPath] = []
    if os.path.isdir(source):
        rules = Rules.of(exclude_patterns(exclude))
        pages = list(sources.from_folder(DiskSnapshot(source), rules, unseen))
    else:
        own_name, pages = sources.from_file(
            normalized(decode(disk.content(source, MAX_BYTES))), url
        )
        name = name or own_name
    paths = {each: os.path.join(output, ".well-known", f"agents.{each}") for each in PUBLISHED}
    if os.path.realpath(llms := os.path.join(output, "llms.txt")) != os.path.realpath(source):
        paths["llms"] = llms
    present = {each: current_content(path, MAX_BYTES) for each, path in paths.items()}
    warn(replace(each, path=display_path(os.path.join(source, each.path))) for each in unseen)
    pages = [*sources.unseen_pages(present["json"], unseen), *pages]
    index = _dated(build(pages, url, name, ""), present["json"], pages)
    wanted = {each: render(index, each) for each in paths}
    texts = {each: _text(data) for each, data in present.items() if data}
    ours = texts.keys() if texts == wanted else written_by_build(texts)
    changes = [
        _change(path, present[each], wanted[each], is_ours=each in ours)
        for each, path in paths.items()
    ]
    if nginx:
        before = current_content(nginx)
        is_ours = is_our_nginx_snippet(_text(before or b""))
        changes.append(_change(nginx, before, nginx_snippet(url), is_ours=is_ours))
    return changes


def _text(data: bytes) -> str:
    return normalized(data.decode(errors="replace"))


def _change(path: str, before: bytes | None, text: str, *, is_ours: bool) -> Change:
    loses_lines = not set(_text(before or b"").split("\n")) <= set(text.split("\n"))
    return Change(path, before, text.encode(), needs_force=loses_lines and not is_ours)


def _dated(index: Index, published: bytes | None, pages: list[Any]) -> Index:
    """The date moves only when the index does, so that `--check` passes on any later day."""
    try:
        old = read(published or b"")
        if replace(old, last_updated="") == index and old.last_updated:
            return old
    except InputRejected:
        pass
    stated = (page.stated.get("date", "")[:10] for page in pages)
    newest = max((each for each in stated if re.fullmatch(r"\d{4}-\d\d-\d\d", each)), default="")
    epoch = os.environ.get("SOURCE_DATE_EPOCH", "")
    now = (
        datetime.fromtimestamp(int(epoch), UTC)
        if re.fullmatch("[0-9]{1,10}", epoch)
        else datetime.now(UTC)
    )
    return replace(index, last_updated=newest or now.date().isoformat())


def _files(place: str, warn: Warn) -> Iterator[tuple[str, bytes]]:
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
