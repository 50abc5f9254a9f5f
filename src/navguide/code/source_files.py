"""The files among which a language looks for what an import names."""

import posixpath
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from navguide.core.paths import join, parent_of
from navguide.core.text import decode_leniently
from navguide.repo.names import NameIndex

if TYPE_CHECKING:
    from navguide.repo.manifests import Manifests

Value = TypeVar("Value")


class SourceFiles:
    def __init__(self, paths: Iterable[str], read: Callable[[str], bytes]) -> None:
        self.paths = set(paths)
        self._read = read
        self._derived: dict[object, Any] = {}

    @cached_property
    def names(self) -> NameIndex:
        return NameIndex(sorted(self.paths))

    @cached_property
    def manifests(self) -> "Manifests":
        from navguide.repo.manifests import Manifests

        return Manifests(self.names, self._read)

    def first(self, candidates: Iterable[str]) -> list[str]:
        return next(([path] for path in candidates if path in self.paths), [])

    def included(self, importer: str, name: str) -> list[str]:
        """A file beside the importer, or else the only one whose path ends in that name."""
        beside = self.first([posixpath.normpath(join(parent_of(importer), name))])
        elsewhere = beside or self.names.ending_with(name)
        return elsewhere if len(elsewhere) == 1 else []

    def closest(self, names: list[str], extension: str, least: int = 1) -> list[str]:
        """The one file whose path ends in the most of these names, and in at least so many."""
        for start in range(len(names) - least + 1):
            if found := self.names.ending_with("/".join(names[start:]) + extension):
                return found if len(found) == 1 else []
        return []

    def text(self, path: str) -> str:
        with suppress(OSError):
            return decode_leniently(self._read(path))
        return ""

    def derived(self, compute: Callable[["SourceFiles"], Value]) -> Value:
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        return cast(Value, self._derived[compute])
