"""Site indexes in files, directories and on hosts."""

import json
import os
import re
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from navguide.core import disk
from navguide.core.changes import Change, current_content, root_for_output
from navguide.core.diagnostics import Report
from navguide.core.errors import NavguideError, UsageError
from navguide.core.faults import InputRejected, SkippedPath, Warn
from navguide.core.text import decode, normalized
from navguide.repo.ignore import Rules, exclude_patterns
from navguide.repo.locate import display_path
from navguide.repo.snapshot import DiskSnapshot
from navguide.sites.check import comparable
from navguide.sites.formats import (
    MAX_BYTES,
    PUBLISHED,
    Format,
    read,
    render,
    write,
)
from navguide.sites.formats.shape import title_from
from navguide.sites.grade import Grade
from navguide.sites.grade import grade as grade_index
from navguide.sites.load import check_place, open_index
from navguide.sites.model import Index, Page
from navguide.sites.navigate import find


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
    if not (reports := check_place(place, pages, warn)):
        raise NavguideError(f"found no index at '{place}'")
    return reports


def convert(place: str, to: Format) -> tuple[str, Report]:
    text, losses = write(open_index(place), to)
    return text, Report(place, tuple(losses))


def listing(place: str, kind: str | None, section: str | None, sdk: str | None) -> dict[str, Any]:
    index = open_index(place)
    pages = [
        page_object(index, name, page)
        for name, page in index.pages()
        if kind in (None, page.type)
        if section is None or comparable(section) == comparable(name)
        if sdk is None
        or sdk.lower() in ([page.sdk.lower()] if index.pattern else page.path.lower().split("/"))
    ]
    sections = [
        {"name": e.name, "path_prefix": e.path_prefix, "page_count": e.page_count}
        for e in index.sections
    ]
    sets = [{"name": each.name, "path": each.path} for each in index.sets]
    return {"pages": pages, "sections": sections, "sets": sets}


def grade(place: str, reference: str | None, queries: str | None) -> Grade:
    index, truth = open_index(place), open_index(reference) if reference else None
    if not any((truth or index).pages()):
        raise NavguideError(f"'{reference or place}' lists no page to grade against")
    return grade_index(index, truth, _questions(queries) if queries else [])


def serve(directory: str, port: int, announce: Callable[[int], None]) -> None:
    from navguide.sites.serve import preview

    open_index(directory)
    with preview(directory, port) as server:
        announce(server.server_port)
        server.serve_forever()


def build_changes(
    source: str,
    url: str,
    output: str,
    *,
    name: str,
    exclude: list[str],
    nginx: str | None,
    warn: Warn,
    force: bool = False,
) -> list[Change]:
    from navguide.sites import sources
    from navguide.sites.build import build
    from navguide.sites.edits import with_edits
    from navguide.sites.generators import generated_site
    from navguide.sites.ownership import is_our_nginx_snippet, written_by_build
    from navguide.sites.serve import nginx_snippet

    if not re.fullmatch(r"https?://[\w.:-]+(?:/[^\s?#\[\]]*)?", url):
        raise UsageError(
            f"--url must be the site's address, such as https://docs.example.org, not '{url}'"
        )
    unseen: list[SkippedPath] = []
    site = None
    if os.path.isdir(source):
        rules = Rules.of(exclude_patterns(exclude))
        site = generated_site(source, url, rules, unseen)
        pages = (
            site.pages if site else list(sources.from_folder(DiskSnapshot(source), rules, unseen))
        )
        name = name or (site.name if site else "")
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
    texts = {each: _text(data) for each, data in present.items() if data}
    ours = written_by_build(texts)
    index, kept = with_edits(
        build(pages, url, name, "", in_order=bool(site)), texts, ours, drop_new=force
    )
    index = _dated(index, present["json"], pages)
    wanted = {each: render(index, each) for each in paths}
    ours = set(texts) if texts == wanted else ours | kept
    root = root_for_output(output, is_directory=True)
    changes = [
        _change(root, path, present[each], wanted[each], is_ours=each in ours)
        for each, path in paths.items()
    ]
    if nginx:
        before = current_content(nginx)
        is_ours = is_our_nginx_snippet(_text(before or b""))
        changes.append(
            _change(root_for_output(nginx), nginx, before, nginx_snippet(url), is_ours=is_ours)
        )
    return changes


def _text(data: bytes) -> str:
    return normalized(data.decode(errors="replace"))


def _change(root: str, path: str, before: bytes | None, text: str, *, is_ours: bool) -> Change:
    if before and _text(before) == text:  # Git may have checked it out with other line endings.
        return Change(path, before, before, root=root)
    loses_lines = not set(_text(before or b"").split("\n")) <= set(text.split("\n"))
    return Change(path, before, text.encode(), needs_force=loses_lines and not is_ours, root=root)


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


def _questions(file: str) -> list[tuple[str, str]]:
    questions = []
    for number, line in enumerate(disk.content(file).splitlines(), 1):
        try:
            if line.strip():
                case = json.loads(line)
                questions.append((str(case["query"]), str(case["path"])))
        except (ValueError, LookupError, TypeError, RecursionError):
            raise NavguideError(
                f'{file}:{number}: expected {{"query": TEXT, "path": PATH}}'
            ) from None
    return questions
