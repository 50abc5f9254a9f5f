"""MkDocs publishes every Markdown file but those that its settings exclude."""

import re
from collections.abc import Iterator

from navguide.core.paths import name_of, parent_of
from navguide.documents.site_settings import front_matter
from navguide.repo.gitignore import covers
from navguide.sites.generators.base import Listing, Site, SiteFiles, arranged, items_of
from navguide.sites.pages import markdown_page

_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_ADDING_PAGES = re.compile(r"blog|i18n|gen-files|monorepo|multirepo|mkdocs-jupyter|autoapi")


def read(files: SiteFiles) -> Site | None:
    if not (name := files.first("mkdocs.yml", "mkdocs.yaml")):
        return None
    settings = files.settings(name)
    if parent := files.first(str(settings.get("INHERIT"))):
        settings = files.settings(parent) | settings
    if not files.is_about(directory := str(settings.get("docs_dir") or "docs")):
        return None
    excluded = [
        "/templates/",
        *"\n".join(str(settings.get(key) or "") for key in ("exclude_docs", "draft_docs")).split(
            "\n"
        ),
    ]
    for plugin in items_of(settings.get("plugins")):
        if found := _ADDING_PAGES.search(str(items_of(plugin)[:1] or plugin)):
            files.cannot_read(name, f"what the plugin '{found[0]}' does")
            excluded += ["**/posts/"] * (found[0] == "blog")
    texts = {
        path: text for path, text in files.pages(directory, _ENDINGS) if not covers(excluded, path)
    }
    pages = {}
    # The index, then the files, then the directories.
    for path in sorted(
        texts, key=lambda each: (parent_of(each).split("/"), not _is_index(each), each)
    ):
        stem = path.rpartition(".")[0]
        if name_of(stem) == "README" and f"{stem.removesuffix('README')}index.md" in texts:
            continue
        ending = "/" if settings.get("use_directory_urls", True) else ".html"
        address = stem.removesuffix(name_of(stem)) if _is_index(path) else stem + ending
        pages[path] = markdown_page(f"/{address}", *front_matter(texts[path]))
    return Site(
        str(settings.get("site_name") or ""),
        arranged(pages, dict(_navigation(settings.get("nav"), "", ""))),
    )


def _is_index(path: str) -> bool:
    return name_of(path).rpartition(".")[0] in ("index", "README")


def _navigation(entry: object, section: str, title: str) -> Iterator[tuple[str, Listing]]:
    if isinstance(entry, str):
        yield entry.removeprefix("./"), Listing(section or "General", title)
    elif isinstance(entry, list):
        for each in entry:
            yield from _navigation(each, section or title, "")
    elif isinstance(entry, dict):
        for key, each in entry.items():
            yield from _navigation(each, section, str(key))
