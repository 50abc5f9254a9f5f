"""Hugo's pages and sections. Its lists of tags are no content, and are left out."""

import posixpath
import re
from datetime import UTC, datetime
from typing import Any

from navguide.core.paths import ancestors, name_of, parent_of
from navguide.documents.site_settings import front_matter
from navguide.sites.formats.shape import title_from
from navguide.sites.generators.base import Listing, Site, SiteFiles, arranged, items_of
from navguide.sites.pages import markdown_page

_KINDS = ("toml", "yaml", "yml", "json")
_SETTINGS = [
    f"{home}{stem}.{e}"
    for home in ("", "config/_default/")
    for stem in ("hugo", "config")
    for e in _KINDS
]
Fields = dict[str, Any]


def read(files: SiteFiles) -> Site | None:
    if not (name := files.first(*_SETTINGS)):
        return None
    settings = _lowered(files.settings(name))
    if "hugo" not in name and "baseurl" not in settings:
        return None
    for key in ("languages", "permalinks"):
        if own := files.first(*(f"config/_default/{key}.{each}" for each in _KINDS)):
            settings[key] = files.settings(own)
    language, languages = (
        str(settings.get("defaultcontentlanguage", "en")),
        _lowered(settings.get("languages")),
    )
    settings |= _lowered(languages.get(language))
    mounts = map(_lowered, items_of(_lowered(settings.get("module")).get("mounts")))
    sources = [str(each.get("source")) for each in mounts if each.get("target") == "content"]
    if not files.is_about(
        directory := str(settings.get("contentdir") or next(iter(sources), "content"))
    ):
        return None
    if sources[1:]:
        files.cannot_read(name, "its further mounts")
    texts: dict[str, tuple[Fields, str]] = {}
    for path, text in files.pages(directory, (".md", ".markdown", ".html")):
        stem, _, suffix = (whole := path.rpartition(".")[0]).rpartition(".")
        if suffix == language or suffix not in languages:
            fields, body = front_matter(text)
            texts[stem if suffix == language else whole] = _lowered(fields), body
    prefix = f"/{language}" * bool(settings.get("defaultcontentlanguageinsubdir"))
    pages, order = {}, []
    for stem, (fields, body) in texts.items():
        folders = ancestors(parent_of(stem) if name_of(stem) == "index" else stem)
        above = [texts.get(f"{each}/_index".lstrip("/"), ({}, ""))[0] for each in ("", *folders)]
        is_resource = any(
            f"{each}/index" in texts and stem != f"{each}/index" for each in ancestors(stem)
        )
        if is_resource or not _is_published(_cascaded(above) | fields):
            continue
        pages[stem] = markdown_page(prefix + _address(stem, fields, settings), fields, body)
        section = (
            above[1].get("linktitle") or above[1].get("title") or title_from(stem.partition("/")[0])
            if above[1:]
            else "General"
        )
        place = [] if name_of(stem) == "_index" else [_weight(fields, stem)]
        order.append(([*map(_weight, above[1:], folders), *place], stem, Listing(str(section))))
    return Site(
        str(settings.get("title") or ""), arranged(pages, {stem: e for _, stem, e in sorted(order)})
    )


def _lowered(fields: object) -> Fields:
    """Hugo's keys ignore letter case."""
    return (
        {str(key).lower(): value for key, value in fields.items()}
        if isinstance(fields, dict)
        else {}
    )


def _cascaded(sections: list[Fields]) -> Fields:
    given = (_lowered(each.get("cascade")) for each in sections)
    return {
        k: v for each in given if not each.keys() & {"target", "_target"} for k, v in each.items()
    }


def _is_published(fields: Fields) -> bool:
    today = datetime.now(UTC).date().isoformat()
    build = _lowered(fields.get("build") or fields.get("_build"))
    if (
        fields.get("draft") in (True, "true")
        or fields.get("headless")
        or build.get("render", True) in (False, "never", "link")
    ):
        return False
    start, end = (
        re.match(r"\d{4}-\d\d-\d\d", str(each))
        for each in (fields.get("publishdate") or fields.get("date"), fields.get("expirydate"))
    )
    return not (start and start[0] > today) and not (end and end[0] <= today)


def _weight(fields: Fields, path: str) -> tuple[float, str]:
    weight = fields.get("weight")
    return weight if weight and isinstance(weight, int | float) else float("inf"), path


def _address(stem: str, fields: Fields, settings: Fields) -> str:
    if url := str(fields.get("url") or "").strip("/"):
        return f"/{url}" + "/" * ("." not in name_of(url))
    is_section = name_of(stem) == "_index"
    path = parent_of(stem) if name_of(stem) in ("index", "_index") else stem
    links = _lowered(settings.get("permalinks"))
    links = _lowered(links.get("section" if is_section else "page")) or (
        {} if is_section else links
    )
    slug, day = str(fields.get("slug") or ""), str(fields.get("date", ""))
    tokens = {
        "year": day[:4],
        "month": day[5:7],
        "day": day[8:10],
        "sections": path if is_section else parent_of(path),
        "section": path.partition("/")[0],
        "title": str(fields.get("title", "")),
        "slug": slug or str(fields.get("title", "")),
        **dict.fromkeys(("filename", "contentbasename"), name_of(path)),
        **dict.fromkeys(("slugorfilename", "slugorcontentbasename"), slug or name_of(path)),
    }
    if isinstance(pattern := links.get(path.partition("/")[0].lower()), str) and "/" in stem:
        path = re.sub(r":([a-z]+)", lambda each: tokens.get(each[1], ""), pattern)
    elif slug and not is_section:
        path = posixpath.join(parent_of(path), slug)
    path = re.sub(r"[^\w./~+@#-]", "", re.sub(r"\s+", "-", path)).strip("/")
    path = path if settings.get("disablepathtolower") else path.lower()
    is_ugly = settings.get("uglyurls") is True and not is_section
    return f"/{path}.html" if is_ugly and path else f"/{path}/".replace("//", "/")
