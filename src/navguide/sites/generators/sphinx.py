"""Sphinx builds every source file, and orders them by their toctrees."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from navguide.core.paths import ancestors, parent_of, resolved
from navguide.documents.site_settings import front_matter
from navguide.repo.globs import compile_globs
from navguide.sites.generators.base import Listing, Site, SiteFiles, arranged
from navguide.sites.pages import SourcePage, markdown_page, rst_page

_WANTED = (
    "project",
    "root_doc",
    "master_doc",
    "exclude_patterns",
    "source_suffix",
    "html_file_suffix",
)
_TOCTREE = re.compile(
    r"(?m)^( *)\.\. toctree::.*((?:\n(?:\1 +.*)?)*)|^[`:]{3,}\{toctree\}.*((?:\n(?![`:]{3}).*)*)"
)


def read(files: SiteFiles) -> Site | None:
    if not (name := files.first("conf.py", "source/conf.py")) or not files.is_about(
        parent_of(name)
    ):
        return None
    script = files.text(name)
    settings = _assignments(script, files, name)
    suffixes = settings.get("source_suffix", ".rst")
    endings = (suffixes,) if isinstance(suffixes, str) else tuple(map(str, suffixes))
    endings += (".md",) * bool(re.search(r"myst_parser|myst_nb|recommonmark", script))
    excluded = compile_globs("_build", *map(str, settings.get("exclude_patterns", ())))
    places = (f"{up}.readthedocs.{e}" for up in ("", "../", "../../") for e in ("yaml", "yml"))
    hosting = files.first(*filter(files.is_inside, places))
    has_directories = hosting and re.search(r"(?m)^[^#\n]*\bdirhtml\b", files.text(hosting))
    if "autosummary" in script or "autoapi" in script:
        files.cannot_read(name, "the pages that are made from the code")
    pages = {}
    for path, text in files.pages(parent_of(name), endings):
        if not any(map(excluded.match, (*ancestors(path), path))):
            stem = path.rpartition(".")[0]
            address = (
                re.sub(r"/index/$", "/", f"/{stem}/")
                if has_directories
                else f"/{stem}{settings.get('html_file_suffix') or '.html'}"
            )
            pages[stem] = (
                markdown_page(address, *front_matter(text))
                if path.endswith(".md")
                else rst_page(address, text)
            )
    if not pages:
        return None
    root = str(settings.get("root_doc") or settings.get("master_doc") or "index")
    return Site(str(settings.get("project", "")), arranged(pages, _navigation(root, pages)))


def _assignments(script: str, files: SiteFiles, name: str) -> dict[str, Any]:
    try:
        statements = ast.parse(script).body
    except (SyntaxError, ValueError, RecursionError):
        files.cannot_read(name, "it")
        return {}
    found = {}
    for each in (each for each in statements if isinstance(each, ast.Assign)):
        if (key := getattr(each.targets[0], "id", "")) in _WANTED:
            with suppress(ValueError, TypeError):
                found[key] = ast.literal_eval(each.value)
            if key not in found and key != "project":
                files.cannot_read(name, f"its '{key}'")
    return {
        key: value for key, value in found.items() if isinstance(value, str | list | tuple | dict)
    }


def _navigation(root: str, pages: dict[str, SourcePage]) -> dict[str, Listing]:
    """Depth first. A section is a caption in the root, or else a page that has pages under it."""
    found: dict[str, Listing] = {}
    pending = [(root, Listing(""))]
    while pending:
        stem, (section, title) = pending.pop()
        if stem in pages and stem not in found:
            children = list(_children(stem, pages))
            section = section or (pages[stem].title if children and stem != root else "")
            found[stem] = Listing(section or "General", title)
            pending += (
                (child, Listing(section or caption, said))
                for child, caption, said in reversed(children)
            )
    return found


def _children(stem: str, pages: dict[str, SourcePage]) -> Iterator[tuple[str, str, str]]:
    for _, rst, myst in _TOCTREE.findall(pages[stem].text):
        caption = re.search(r"(?m)^\s*:?caption: *(.*?):? *$", rst + myst)
        for line in filter(None, map(str.strip, (rst + myst).split("\n"))):
            titled = re.fullmatch(r"(.*?)\s*<(.+)>", line)
            written = re.sub(r"\.(?:rst|md)$", "", titled[2] if titled else line)
            target = resolved("" if written.startswith("/") else parent_of(stem), written) or ""
            matches = (
                sorted(e for e in pages if fnmatchcase(e, target)) if "*" in target else [target]
            )
            yield from (
                (each, caption[1] if caption else "", titled[1] if titled else "")
                for each in matches
                if each in pages
            )
