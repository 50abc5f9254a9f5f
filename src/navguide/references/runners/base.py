"""What every task runner answers: which tasks a command names, and which a file declares."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import NamedTuple

from navguide.references.syntax import Word
from navguide.repo.repository import Repository

Read = Callable[[str], bytes | None]
"""Gives the content of a file, or None if there is no such file."""
ListDirectory = Callable[[str], Iterable[str]]
"""Gives the names in a directory, and no names if there is no such directory."""


class Invocation(NamedTuple):
    """One task that a shell command names."""

    program: str
    task: Word
    is_surely_a_task: bool = True
    """False if the word may as well be a program, an argument or an option's value."""
    directory: str | None = None
    """The directory that an option names, as in `make -C docs`."""
    package: str | None = None
    """The workspace members that an option selects, as in `pnpm --filter web`."""
    is_shorthand: bool = False
    """True if the command leaves out `run`, as `pnpm build` does."""


@dataclass
class Tasks:
    """The tasks that one file declares, with those of the files that it includes."""

    bodies: dict[str, str] = field(default_factory=dict)
    """Each task's definition without its layout. A renamed task keeps its body."""
    patterns: list[str] = field(default_factory=list)
    """Globs of further names that may be valid, although no file spells them out."""
    unreadable: tuple[tuple[str, str], ...] = ()
    """Each file that cannot be parsed, with the reason. Such a file may declare any task."""

    def has(self, name: str) -> bool:
        if name in self.bodies or self.unreadable:
            return True
        return any(fnmatchcase(name, pattern) for pattern in self.patterns)


class Runner(ABC):
    """A program that runs named tasks. Its files are only read, never run."""

    program: str
    noun: str = "task"
    """The runner's own word for a task."""
    files: tuple[str, ...]
    """The paths of the runner's files, relative to a project's directory."""
    searches_upwards: bool = True
    """True if the runner looks in parent directories when its file is not in the current one."""
    sample_languages: tuple[str, ...] = ()
    """The languages of code blocks in which a document shows the first of `files`."""

    @abstractmethod
    def invocations(self, arguments: list[Word]) -> Iterator[Invocation]:
        """The tasks that the words after the program's name ask for."""

    @abstractmethod
    def tasks(
        self, path: str, read: Read, list_directory: ListDirectory | None = None
    ) -> Tasks | None:
        """The tasks of one of `files`. None if the file is absent or does not serve this runner.

        Without `list_directory`, a file that includes others by a glob may declare any task.
        """

    def needs_no_declaration(
        self, invocation: Invocation, homes: list[str], repository: Repository
    ) -> bool:
        """True if the command works in one of the directories although `files` lack its task."""
        return False

    def member_directories(
        self, invocation: Invocation, repository: Repository
    ) -> list[str] | None:
        """The directories of the workspace members that `invocation.package` selects.

        The list is empty if no member has the name. None means that the selection is unknown.
        """
        return None

    def respelled(self, invocation: Invocation, new_name: str) -> str | None:
        """The text that replaces the task's word so that the command runs the task `new_name`.

        None if no spelling is safe.
        """
        return new_name
