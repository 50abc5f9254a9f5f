"""Where a guide's entries went: by history, or by name where there is none."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache, cached_property

from navguide.core.paths import join, name_of, parent_of
from navguide.guide.edit.relocate import Target
from navguide.guide.quoting import can_spell
from navguide.repo.repository import Repository
from navguide.repo.resolution import Fate, Gone, Moved

_MAX_CANDIDATES = 20
"""A name that more paths have says nothing, and comparing them all would be quadratic."""


class MoveFinder:
    def __init__(self, repository: Repository, listed: Collection[str]) -> None:
        """`listed` holds the paths that other entries account for."""
        self._repository = repository
        self._listed = listed
        self._namesakes = cache(self._unlisted_namesakes)

    def holds(self, target: Target) -> bool:
        found = self._repository.find(target.path) if can_spell(target.path) else None
        if found is None:
            return False
        if target.is_directory:
            return found.kind in ("directory", "submodule")
        return found.kind == "file" or found.passes_as_file

    def fate(self, target: Target, children: Collection[str]) -> Fate:
        resolver = self._repository.resolver
        if not resolver.has_history:
            found = self._by_name(target, children)
            return (
                Moved(found[0], target.is_directory, by_name=True)
                if len(found) == 1
                else Gone(None, found)
            )
        fate = resolver.trace(target.path)
        if not isinstance(fate, Moved):
            return replace(fate, candidates=tuple(filter(can_spell, fate.candidates)))
        # Children cannot stand under a file.
        fits = can_spell(fate.path) and (fate.is_directory or not target.is_directory)
        return fate if fits else Gone(fate.commit, (fate.path,))

    def holds_only_leftovers(self, directory: str) -> bool:
        """Whether it holds only ignored files, like the `__pycache__` of a package that moved."""
        files = self._repository.files
        if files.kind(directory) != "directory" or directory in self._with_files:
            return False
        try:
            return bool(files.listing(directory))
        except OSError:
            return False

    def _by_name(self, target: Target, children: Collection[str]) -> tuple[str, ...]:
        """Unlisted paths of the same name; or else directories with most of its children."""
        names, files = self._repository.names, self._repository.files
        candidates = self._namesakes(name_of(target.path), target.is_directory)
        if not children or len(candidates) == 1:
            return candidates
        rare = (each for each in children if len(names.named(name_of(each))) <= _MAX_CANDIDATES)
        homes = self._unlisted(
            {home for each in rare for home in names.directories_with(each)}, True
        )
        homes = (
            tuple(e for e in homes if name_of(e) == name_of(target.path)) if candidates else homes
        )
        held = Counter(home for home in homes for each in children if files.kind(join(home, each)))
        most = max(held.values(), default=0)
        return tuple(e for e in homes if held[e] == most and most * 2 > len(children)) or candidates

    def _unlisted_namesakes(self, name: str, is_directory: bool) -> tuple[str, ...]:
        return self._unlisted(self._repository.names.named(name), is_directory)[:_MAX_CANDIDATES]

    def _unlisted(self, paths: Iterable[str], is_directory: bool) -> tuple[str, ...]:
        free = (path for path in paths if path and path not in self._listed)
        return tuple(sorted(path for path in free if self.holds(Target(path, is_directory))))

    @cached_property
    def _with_files(self) -> set[str]:
        directories: set[str] = set()
        for entry in self._repository.entries:
            path = "" if entry.kind == "directory" or "__pycache__" in entry.path else entry.path
            while (path := parent_of(path)) and path not in directories:
                directories.add(path)
        return directories
