"""The docs plugin of Docusaurus. Its blog and its pages in `src/` are not documentation."""

import json
import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from navguide.core.paths import ancestors, join, name_of, parent_of
from navguide.documents.site_settings import NUMBER_PREFIX, front_matter, script_values, unnumbered
from navguide.sites.formats.shape import title_from
from navguide.sites.generators.base import Listing, Site, SiteFiles, arranged, members, setting
from navguide.sites.pages import markdown_page

_SCRIPTS = ("js", "ts", "mjs", "cjs")


def read(files: SiteFiles) -> Site | None:
    if not (name := files.first(*(f"docusaurus.config.{each}" for each in _SCRIPTS))):
        return None
    values = list(script_values(files.text(name)))
    docs = members(values, "docs")
    own = [each for each in docs if each.depth == docs[0].depth]
    if not files.is_about(directory := setting(own, "path", "docs", files, name)):
        return None
    base = "/" + setting(own, "routeBasePath", "docs", files, name).strip("/")
    base = "" if files.url_path.endswith(base) else base.rstrip("/")
    sidebars = files.first(*(f"sidebars.{each}" for each in (*_SCRIPTS, "json")))
    # Once there are versions, the plain addresses belong to the last one.
    version = setting(own, "lastVersion", _last_version(files), files, name)
    if version != "current":
        directory = f"versioned_docs/version-{version}"
        sidebars = files.first(f"versioned_sidebars/version-{version}-sidebars.json")
    slash = "/" * (setting(values, "trailingSlash", "", files, name) == "true")

    @cache
    def category(folder: str) -> dict[str, object]:
        found = files.first(
            *(f"{directory}/{folder}/_category_.{e}" for e in ("json", "yml", "yaml"))
        )
        return files.settings(found) if found else {}

    pages, generated = {}, []
    for path, text in files.pages(directory, (".md", ".mdx")):
        fields, body = front_matter(text)
        if "/_" in f"/{path}" or fields.get("draft") is True or fields.get("unlisted") is True:
            continue
        id, address = _id_and_address(path, fields)
        address = base + address + slash * (not address.endswith("/"))
        pages[id] = markdown_page(address, fields, body)
        order = [_position(each, category(each).get("position")) for each in ancestors(path)]
        top = path.partition("/")[0]
        section = (
            str(category(top).get("label") or title_from(unnumbered(top))) if order else "General"
        )
        generated.append(
            ([*order, _position(path, fields.get("sidebar_position"))], id, Listing(section))
        )
    navigation = dict(_sidebar(files.text(sidebars))) if sidebars else {}
    navigation |= {id: listing for _, id, listing in sorted(generated) if id not in navigation}
    return Site(setting(values, "title", "", files, name), arranged(pages, navigation))


def _last_version(files: SiteFiles) -> str:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return str(json.loads(files.text("versions.json"))[0])
    return "current"


def _position(path: str, stated: object) -> tuple[float, str]:
    found = NUMBER_PREFIX.match(name_of(path))
    number = stated if isinstance(stated, int | float) else int(found[1]) if found else float("inf")
    return number, path


def _id_and_address(path: str, fields: dict[str, object]) -> tuple[str, str]:
    plain = unnumbered if fields.get("parse_number_prefixes", True) else str
    folder, stem = (
        "/".join(map(plain, parent_of(path).split("/"))),
        name_of(path).rpartition(".")[0],
    )
    name, slug = str(fields.get("id") or plain(stem)), str(fields.get("slug") or "")
    if not slug and stem.lower() in ("index", "readme", name_of(parent_of(path)).lower()):
        return join(folder, name), f"/{folder}/".replace("//", "/")
    address = posixpath.normpath(posixpath.join(f"/{folder}", slug or name))
    return join(folder, name), address


def _sidebar(script: str) -> Iterator[tuple[str, Listing]]:
    """A category's label comes before its items. The outermost one is the section."""
    section, section_depth, label = "General", None, ""
    for key, value, depth in script_values(script):
        if section_depth is not None and depth < section_depth:
            section, section_depth = "General", None
        if key == "label":
            label = value or ""
        elif key in ("items", "link") and section_depth is None and label:
            section, section_depth = label, depth
        elif key in ("", "id") and value:
            yield value, Listing(section)
