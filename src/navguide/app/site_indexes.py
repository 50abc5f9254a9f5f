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
from navguide.core.faults import Refusal
from navguide.core.ignore import Rules, exclude_patterns
from navguide.core.snapshot import DiskSnapshot
from navguide.core.text import decode, normalized
from navguide.sites.check import disagreements, faults_of, missing_pages
from navguide.sites.faults import WrongCount
from navguide.sites.formats import MOST_BYTES, PUBLISHED, Document, read, read_document, render
from navguide.sites.formats.shape import title_from
from navguide.sites.model import Index, Page
from navguide.sites.navigate import find


def is_url(place: str) -> bool:
    return bool(re.match(r"(?i)https?://", place))


def open_index(place: str) -> Index:
    """The first that can be read, in the order of discovery."""
    failure = f"found no index at '{place}'"
    for name, data in _files(place):
        try:
            return read(data)
        except Refusal as refusal:
            span = refusal.diagnostic.span
            failure = f"{name}{f':{span.line}' if span else ''}: {refusal}"
    raise NavguideError(failure)


def page_object(index: Index, section: str, page: Page) -> dict[str, Any]:
    title = page.title or title_from(page.path)
    details = {"method": page.method, "sdk": page.sdk, "description": page.description}
    known = {"path": page.path, "url": index.url_of(page.path), "title": title, "type": page.type}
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


def check_all(place: str, pages: str | None) -> list[Report]:
    """Each format that is there, and each against the first."""
    reports = []
    first: tuple[str, Document] | None = None
    for name, data in _files(place):
        try:
            document = read_document(data)
        except Refusal as refusal:
            reports.append(Report(name, (refusal.diagnostic,)))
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
    source: str, url: str, output: str, *, name: str, exclude: list[str], nginx: str | None
) -> list[Change]:
    from navguide.sites import sources
    from navguide.sites.build import build
    from navguide.sites.serving import nginx_snippet

    if not re.fullmatch(r"https?://[\w.:-]+(?:/[^\s?#\[\]]*)?", url):
        raise UsageError(
            f"--url must be the site's address, such as https://docs.example.org, not '{url}'"
        )
    if os.path.isdir(source):
        pages = list(sources.from_folder(DiskSnapshot(source), Rules.of(exclude_patterns(exclude))))
    else:
        own_name, pages = sources.from_file(
            normalized(decode(disk.content(source, MOST_BYTES))), url
        )
        name = name or own_name
    paths = {each: os.path.join(output, ".well-known", f"agents.{each}") for each in PUBLISHED}
    index = _dated(build(pages, url, name, ""), current_content(paths["json"], MOST_BYTES), pages)
    texts = {path: render(index, each) for each, path in paths.items()}
    llms = os.path.join(output, "llms.txt")
    if os.path.realpath(llms) != os.path.realpath(source):
        texts[llms] = render(index, "llms")
    if nginx:
        texts[nginx] = nginx_snippet(url)
    return [
        Change(path, current_content(path, MOST_BYTES), text.encode())
        for path, text in texts.items()
    ]


def _dated(index: Index, published: bytes | None, pages: list[Any]) -> Index:
    """The date moves only when the index does, so that `--check` passes on any later day."""
    try:
        old = read(published or b"")
        if replace(old, last_updated="") == index and old.last_updated:
            return old
    except Refusal:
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


def _files(place: str) -> Iterator[tuple[str, bytes]]:
    if is_url(place):
        from navguide.sites.fetching import candidates, fetch

        yield from ((url, data) for url in candidates(place) if (data := fetch(url)))
    elif os.path.isdir(place):
        home = os.path.join(place, ".well-known")
        paths = (
            os.path.join(home if os.path.isdir(home) else place, f"agents.{e}") for e in PUBLISHED
        )
        yield from (
            (path, disk.content(path, MOST_BYTES)) for path in paths if os.path.isfile(path)
        )
    else:
        yield place, disk.content(place, MOST_BYTES)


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
