"""Works out where a vanished path went: from git's evidence first, then from names."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property

from navguide.core.paths import join, name_of, parent_of
from navguide.guide.edit.relocate import Target
from navguide.guide.quoting import can_spell
from navguide.repo.history import History
from navguide.repo.repository import Repository


class MoveFinder:
    def __init__(self, repository: Repository, history: History, listed: Collection[str]) -> None:
        """`listed` holds the paths that other entries account for."""
        self._repository = repository
        self._snapshot = repository.files
        self._history = history
        self._listed = listed

    def holds(self, target: Target) -> bool:
        found = self._repository.find(target.path) if can_spell(target.path) else None
        if found is None:
            return False
        if target.is_directory:
            return found.kind in ("directory", "submodule")
        return found.kind == "file" or found.passes_as_file

    def by_git(self, target: Target) -> list[str]:
        """One path if git knows, several if it is torn."""
        moved = self._present(self._history.trail(target.path)[-1:], target)
        if moved or not target.is_directory:
            return moved
        for votes in self._history.successors(target.path):
            ranks = {
                path: (
                    path not in self._listed,
                    votes[path],
                    name_of(path) == name_of(target.path),
                    parent_of(path) == parent_of(target.path),
                )
                for path in self._present(votes, target)
                if path != target.path
            }
            if ranks:
                return sorted(path for path in ranks if ranks[path] == max(ranks.values()))
        return []

    def by_name(self, target: Target, children: Collection[str]) -> list[str]:
        """Unlisted paths of the same name; else directories with most of its children."""
        names = self._repository.names
        candidates = self._unlisted(names.named(name_of(target.path)), target)
        if children and len(candidates) != 1:
            homes = candidates or self._unlisted(
                {home for child in children for home in names.directories_with(child)},
                target,
            )
            held = Counter(
                home for home in homes for each in children if self._snapshot.kind(join(home, each))
            )
            best = [home for home in homes if held[home] == max(held.values(), default=0)]
            return [home for home in best if held[home] * 2 > len(children)] or candidates
        return candidates

    def holds_only_leftovers(self, directory: str) -> bool:
        """As when a moved package leaves its `__pycache__` behind."""
        if self._snapshot.kind(directory) != "directory" or directory in self._with_files:
            return False
        try:
            return bool(self._snapshot.listing(directory))
        except OSError:
            return False

    def _present(self, paths: Iterable[str], like: Target) -> list[str]:
        return [path for path in paths if path and self.holds(Target(path, like.is_directory))]

    def _unlisted(self, paths: Iterable[str], like: Target) -> list[str]:
        free = self._present((path for path in paths if path not in self._listed), like)
        return sorted(path for path in free if self._history.could_replace(like.path, path))

    @cached_property
    def _with_files(self) -> set[str]:
        directories: set[str] = set()
        for entry in self._repository.entries:
            path = "" if entry.kind == "directory" or "__pycache__" in entry.path else entry.path
            while (path := parent_of(path)) and path not in directories:
                directories.add(path)
        return directories
