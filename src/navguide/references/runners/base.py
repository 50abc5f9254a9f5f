"""What every task runner answers: which tasks a command names, and which a file declares."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from navguide.references.runners.declarations import ListDirectory, Read, TaskFiles, Tasks
from navguide.references.syntax import Word
from navguide.repo.repository import Repository

__all__ = ["Invocation", "ListDirectory", "Read", "Runner", "Tasks"]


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
    files: tuple[str, ...] = ()
    """The files that options name in place of the runner's own, as in `docker compose -f`."""


class Runner(ABC):
    """A program that runs named tasks. Its files are only read, never run."""

    program: str
    noun: str = "task"
    """What a message calls a task of this runner."""
    files: tuple[str, ...]
    """The paths of the runner's files, relative to a project's directory."""
    searches_upwards: bool = True
    """True if the runner looks in parent directories when its file is not in the current one."""

    @abstractmethod
    def invocations(self, arguments: list[Word]) -> Iterator[Invocation]:
        """The tasks that the words after the program's name ask for."""

    @abstractmethod
    def declare(self, path: str, files: TaskFiles, tasks: Tasks) -> bool:
        """Add a file's tasks to `tasks`. Return False if the file does not serve this runner."""

    def tasks(
        self, path: str, read: Read, list_directory: ListDirectory | None = None
    ) -> Tasks | None:
        """The tasks of one of `files`. None if the file is absent or does not serve this runner.

        Without `list_directory`, a file that includes others by a glob may declare any task.
        """
        files, tasks = TaskFiles(read, list_directory), Tasks()
        with files.reporting(path, tasks):
            if not (files.exists(path) and self.declare(path, files, tasks)):
                return None
        return tasks

    def needs_no_declaration(
        self, invocation: Invocation, homes: list[str], repository: Repository
    ) -> bool:
        """True if the command works in one of the directories although `files` lack its task."""
        return False

    def member_directories(self, invocation: Invocation, repository: Repository) -> list[str]:
        """The directories of the known workspace members that `invocation.package` selects."""
        return []

    def respelled(self, invocation: Invocation, new_name: str) -> str | None:
        """The text that replaces the task's word so that the command runs the task `new_name`.

        None if no spelling is safe.
        """
        if not self.is_task_name(new_name):
            return None
        needs_run = invocation.is_shorthand and not self.has_shorthand(new_name)
        return f"run {new_name}" if needs_run else new_name

    def has_shorthand(self, name: str) -> bool:
        """True if a command can leave out `run` before this task."""
        return False

    def is_task_name(self, text: str) -> bool:
        """False for a placeholder, a glob, an assignment, and a name that a shell must quote."""
        return bool(re.fullmatch(r"[^\W\d][\w:./-]*(?<![:./])", text))
