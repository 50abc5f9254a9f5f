"""The tasks that files declare, and the reading of those files within a limit."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import TypeVar

from navguide.core.paths import join, parent_of, resolved
from navguide.core.text import decode_leniently
from navguide.repo.repository import Repository

Read = Callable[[str], bytes | None]
"""Gives the content of a file, or None if there is no such file."""
ListDirectory = Callable[[str], Iterable[str]]
"""Gives the names in a directory, and no names if there is no such directory."""
Parsed = TypeVar("Parsed")

ANY_NAME = "*"
# Includes and variables can multiply a small file. The work is counted in characters.
_FREE_WORK = 1_000_000
_WORK_PER_BYTE = 20
_WORK_PER_FILE = 200


@dataclass
class Tasks:
    """The tasks that one file declares, with those of the files that it includes."""

    bodies: dict[str, str] = field(default_factory=dict)
    """Each task's definition without its layout. A renamed task keeps its body."""
    patterns: list[str] = field(default_factory=list)
    """Globs of further names that may be valid, although no file spells them out."""
    unreadable: tuple[tuple[str, str], ...] = ()
    """Each file that cannot be parsed, with the reason. Such a file may declare any task."""
    factors: set[str] = field(default_factory=set)
    """Globs of the parts that may be joined by hyphens in any order, as in tox's `py312-lint`."""
    has_computed_files: bool = False
    """True if some task builds a file whose name only the runner can work out."""

    def has(self, name: str) -> bool:
        if name in self.bodies or self.unreadable or _matches_any(name, self.patterns):
            return True
        return all(_matches_any(factor, self.factors) for factor in name.split("-"))

    def add(self, name: str, body: str, aliases: Iterable[str] = ()) -> None:
        """An alias gets a body of its own, so that it is not mistaken for a renamed task."""
        self.bodies[name] = " ".join(body.split())
        for alias in aliases:
            self.bodies.setdefault(alias, f"alias of {name}")

    def allow(self, pattern: str = ANY_NAME) -> None:
        self.patterns.append(pattern)


def _matches_any(name: str, patterns: Iterable[str]) -> bool:
    # Comparing the fixed start first saves compiling most of the patterns.
    candidates = (glob for glob in patterns if name.startswith(re.split(r"[*?[]", glob)[0]))
    return any(fnmatchcase(name, glob) for glob in candidates)


class UnreadableError(Exception):
    """Its arguments are a file's path and the reason."""


class TaskFiles:
    """The files of one commit, or of the present, while one runner's tasks are collected."""

    def __init__(self, read: Read, list_directory: ListDirectory | None = None) -> None:
        self._read = read
        self._list_directory = list_directory
        self._contents: dict[str, bytes | None] = {}
        self._work_left = _FREE_WORK

    @property
    def can_list(self) -> bool:
        return self._list_directory is not None

    def exists(self, path: str) -> bool:
        if path not in self._contents:
            content = self._contents[path] = self._read(path)
            self._work_left += _WORK_PER_BYTE * len(content or b"")
        return self._contents[path] is not None

    def first_existing(self, paths: Iterable[str]) -> str | None:
        return next(filter(self.exists, paths), None)

    def mentions(self, path: str, word: str) -> bool:
        """True if a file holds the word. A file that several tools share is parsed only then."""
        return self.exists(path) and word.encode() in (self._contents[path] or b"")

    def text(self, path: str) -> str:
        """A file's text without a byte-order mark and with LF line ends. Empty if it is absent."""
        content = (self._contents[path] if self.exists(path) else None) or b""
        self.spend(_WORK_PER_FILE + len(content))
        if b"\0" in content:
            raise UnreadableError(path, "the file is not UTF-8 text")
        return decode_leniently(content)

    def parsed(self, path: str, parse: Callable[[str], Parsed]) -> Parsed:
        """`parse` raises ValueError for a malformed text. That error is given the file's path."""
        text = self.text(path)
        try:
            return parse(text)
        except ValueError as error:
            raise UnreadableError(path, " ".join(str(error).split())) from None

    def names_in(self, directory: str) -> list[str]:
        names = sorted(self._list_directory(directory)) if self._list_directory else []
        self.spend(sum(map(len, names)))
        return names

    def matching(self, glob: str) -> list[str]:
        """The paths that match a glob in which `*` stays within one name."""
        # Only the directories below the part that has no wildcard are listed.
        fixed = parent_of(re.split(r"[*?[]", glob)[0])
        paths = [fixed]
        for part in glob[len(fixed) :].removeprefix("/").split("/"):
            paths = [
                join(directory, name)
                for directory in paths
                for name in self.names_in(directory)
                if fnmatchcase(name, part)
            ]
        return paths

    def spend(self, characters: int) -> None:
        """Count work that is about to be done. Past the limit, `reporting` ends the reading."""
        self._work_left -= characters
        if self._work_left < 0:
            raise OverflowError

    @contextmanager
    def reporting(self, path: str, tasks: Tasks) -> Iterator[None]:
        """Record in `tasks` why reading stopped. The tasks that were read until then remain."""
        try:
            yield
        except UnreadableError as error:
            tasks.unreadable += ((error.args[0], error.args[1]),)
        except RecursionError:
            tasks.unreadable += ((path, "the file is nested too deeply"),)
        except OverflowError:
            tasks.unreadable += ((path, f"the file expands to over {_FREE_WORK:,} characters"),)


def present_files(repository: Repository) -> TaskFiles:
    """The repository's files as they are now."""

    def read(path: str) -> bytes | None:
        with suppress(OSError):
            return repository.read(path)
        return None

    def list_directory(path: str) -> Iterable[str]:
        place = repository.find(path)
        if place and place.kind == "directory" and place.real is not None:
            with suppress(OSError):
                return repository.lookup.snapshot.listing(place.real)
        return ()

    return TaskFiles(read, list_directory)


def included_path(directory: str, written: str) -> str | None:
    """The path that an include names. None if it is computed, remote or outside the repository."""
    return None if re.search(r"^[/~]|[:${\0]", written) else resolved(directory, written)


def is_personal_file(absent: str | None, directory: str) -> bool:
    """True if an optional include that is absent would lie in the project's own directory.

    Such a file, like `local.mk`, holds one person's settings. An absent file in another directory
    may belong to a submodule or a dependency, and may declare the tasks that documents name.
    """
    return absent is not None and parent_of(absent) == directory
