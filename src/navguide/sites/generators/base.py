"""What the readers of all generators share."""

import errno
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from navguide.core import disk
from navguide.core.errors import NavguideError
from navguide.core.faults import SkippedPath
from navguide.core.paths import parent_of, resolved, within
from navguide.core.text import decode_leniently
from navguide.core.writes import confined_path
from navguide.documents.site_settings import ScriptValue, parsed_settings
from navguide.repo.ignore import Rules
from navguide.repo.snapshot import DiskSnapshot
from navguide.repo.walk import walk
from navguide.sites.confinement import content_inside, is_inside, project_around
from navguide.sites.pages import SourcePage, page_text


class Site(NamedTuple):
    name: str
    pages: list[SourcePage]
    """In the order of the site's navigation."""


class Listing(NamedTuple):
    """A page's place in the navigation."""

    section: str
    title: str = ""


class SiteFiles:
    """`home` may hold a generator's settings. `folder` is what the user named, at or below it.

    Generators read only through this class, which keeps them inside the project.
    """

    def __init__(
        self, home: str, folder: str, url: str, rules: Rules, unseen: list[SkippedPath]
    ) -> None:
        self.home, self._folder, self._rules, self._unseen = home, folder, rules, unseen
        self.url_path = urlsplit(url).path.rstrip("/")
        self._project = project_around(home)

    def is_inside(self, name: str) -> bool:
        return is_inside(self._project, os.path.join(self.home, name))

    def first(self, *names: str) -> str | None:
        return next((each for each in names if os.path.isfile(os.path.join(self.home, each))), None)

    def text(self, name: str) -> str:
        data = content_inside(self._project, os.path.join(self.home, name))
        return decode_leniently(data)

    def settings(self, name: str) -> dict[str, Any]:
        try:
            return parsed_settings(self.text(name), name.rpartition(".")[2])
        except ValueError as error:
            raise NavguideError(f"{os.path.join(self.home, name)}: {error}") from None

    def cannot_read(self, name: str, what: str) -> None:
        path = os.path.relpath(os.path.join(self.home, name), self._folder)
        self._unseen.append(
            SkippedPath(
                None, path, f"{what} cannot be read as data, so some pages may be wrong or missing"
            )
        )

    def is_about(self, directory: str) -> bool:
        """Whether the user named the site's own folder, or that of its pages."""
        if "\0" in directory:
            return False
        pages = os.path.realpath(os.path.join(self.home, directory))
        return os.path.isdir(pages) and (
            self._folder == self.home or within(self._folder, pages) is not None
        )

    def pages(self, directory: str, endings: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        """Each file's path from that directory, and its text."""
        snapshot = DiskSnapshot(confined_path(self._project, os.path.join(self.home, directory)))

        def read(path: str) -> bytes:
            file = os.path.join(snapshot.root, path)
            if snapshot.kind(path) == "link" and not is_inside(self._project, file):
                raise OSError(errno.EACCES, "It is a link that leaves the project", path)
            return disk.content(file)

        rules = self._rules.below(within(self._folder, snapshot.root) or "")
        for entry in walk(
            snapshot,
            rules,
            self._unseen,
            wanted=lambda e: e.name[0] != "." and e.name != "node_modules",
        ):
            is_page = (
                entry.kind in ("file", "link")
                and entry.name.endswith(endings)
                and entry.name[0] != "."
            )
            if is_page and (text := page_text(read, entry.path, self._unseen)) is not None:
                yield entry.path, text


def items_of(setting: object) -> list[Any]:
    """A list's items or a table's keys. Anything else, as a key left empty, has none."""
    return list(setting) if isinstance(setting, list | dict) else []


def arranged(pages: dict[str, SourcePage], navigation: dict[str, Listing]) -> list[SourcePage]:
    """Both are keyed alike. What the navigation leaves out is still published, and comes last."""
    listed = []
    for key, (section, title) in navigation.items():
        if page := pages.get(key):
            given = {"section": section, **page.stated, **({"title": title} if title else {})}
            listed.append(replace(page, stated=given))
    return [*listed, *(page for key, page in pages.items() if key not in navigation)]


_LOCAL_IMPORT = re.compile(r"""\bfrom\s+["'](\.\.?/[^"'\0]+?)(?:\.m?[jt]s)?["']""")


def script_names(stem: str) -> list[str]:
    """The files that an import of this path may mean."""
    return [f"{stem}{index}.{e}" for index in ("", "/index") for e in ("ts", "mts", "js", "mjs")]


def with_imports(files: SiteFiles, name: str) -> Iterator[str]:
    """A script's text, and those of the site's own scripts that it imports, at any remove."""
    names = [name]
    for each in names:
        yield (script := files.text(each))
        for written in _LOCAL_IMPORT.findall(script):
            stem = resolved(parent_of(each), written)
            if stem and (found := files.first(*script_names(stem))) and found not in names:
                names.append(found)


def setting(
    values: Iterable[ScriptValue], key: str, default: str, files: SiteFiles, name: str
) -> str:
    found = next((each for each in values if each.key == key), None)
    if found and found.value is None:
        files.cannot_read(name, f"its '{key}'")
    return default if found is None or found.value is None else found.value


def members(values: list[ScriptValue], key: str) -> list[ScriptValue]:
    """What stands in the first object or list under a key."""
    start = next(
        (at for at, e in enumerate(values) if e.key == key and e.value in ("[", "{")), len(values)
    )
    return list(takewhile(lambda each: each.depth > values[start].depth, values[start + 1 :]))
