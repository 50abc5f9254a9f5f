"""VitePress makes a page of every Markdown file."""

import re
from collections.abc import Iterator

from navguide.documents.site_settings import ScriptValue, front_matter, script_values
from navguide.repo.globs import compile_globs
from navguide.sites.generators.base import (
    Listing,
    Site,
    SiteFiles,
    arranged,
    members,
    script_names,
    setting,
    with_imports,
)
from navguide.sites.pages import markdown_page


def read(files: SiteFiles) -> Site | None:
    if not (name := files.first(*script_names(".vitepress/config"))):
        return None
    values = [each for script in with_imports(files, name) for each in script_values(script)]
    if not files.is_about(directory := setting(values, "srcDir", ".", files, name)):
        return None
    ending = "" if setting(values, "cleanUrls", "false", files, name) == "true" else ".html"
    for key in ("srcExclude", "rewrites", "extends"):
        setting(values, key, "", files, name)  # This warns if it is computed.
    excluded = compile_globs(
        "public/**", "**/dist/**", *(e.value for e in members(values, "srcExclude") if e.value)
    )
    rewrites = [(each.key, each.value) for each in members(values, "rewrites") if each.value]
    pages = {}
    for path, text in files.pages(directory, (".md",)):
        if "[" in path:
            files.cannot_read(f"{directory}/{path}", "the list of its addresses")
        elif not excluded.match(path) and path != "404.md":
            stem = _rewritten(path, rewrites).removesuffix(".md")
            key = re.sub(r"/index$", "/", f"/{stem}")
            pages[key] = markdown_page(key + ending * (key[-1] != "/"), *front_matter(text))
    return Site(setting(values, "title", "", files, name), arranged(pages, dict(_sidebar(values))))


def _rewritten(path: str, rewrites: list[tuple[str, str]]) -> str:
    """`:name` stands for a segment, and `:name*` for any number."""
    for old, new in rewrites:
        parts = re.split(r":(\w+)(\*?)", old)
        pattern = re.escape(parts[0])
        for star, literal in zip(parts[2::3], parts[3::3], strict=True):
            pattern += ("(.*)" if star else "([^/]+)") + re.escape(literal)
        if found := re.fullmatch(pattern, path):
            values = dict(zip(parts[1::3], found.groups(), strict=True))
            return re.sub(r":(\w+)\*?", lambda each, known=values: known.get(each[1], ""), new)  # type: ignore[misc]
    return path


def _sidebar(values: list[ScriptValue]) -> Iterator[tuple[str, Listing]]:
    """Sidebars are often built in functions, so every group with `items` is taken."""
    text, section, base, section_depth = "", "", "", None
    for key, value, depth in values:
        if section_depth is not None and depth < section_depth:
            section, base, section_depth = "", "", None
        if key == "text":
            text = value or ""
        elif key == "base" and value:
            base = value.rstrip("/")
        elif key == "items" and section_depth is None:
            section, section_depth = text, depth
        elif key == "link" and value and section:
            yield (
                re.sub(r"(?<=/)index$|\.(?:md|html)$", "", f"{base}/{value.lstrip('/')}"),
                Listing(section, text),
            )
