"""Runs the git command."""

import errno
import os
import subprocess
import sys
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cached_property
from io import BufferedReader
from typing import Any, cast

from navguide.core import disk
from navguide.core.errors import NavguideError, reason
from navguide.core.paths import within

# A git hook exports these for its own directory; anywhere else they would mislead git.
_LOCATION_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE")
_OTHER_VARIABLES = (
    *(f"GIT_{each}_PATHSPECS" for each in ("LITERAL", "GLOB", "NOGLOB", "ICASE")),
    "GIT_DIFF_OPTS",
    "GIT_EXTERNAL_DIFF",
)
# A partial clone would fetch what it lacks. Older versions of git know only the second variable.
_NEVER_FETCH = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
# We cache facts by a commit's hash. A graft or a replacement would change those facts.
_TRUE_HISTORY = {"GIT_NO_REPLACE_OBJECTS": "1", "GIT_GRAFT_FILE": ""}
_SETTINGS = (
    *("-c", "safe.bareRepository=explicit"),
    # A repository's own configuration may name any program as its file monitor.
    *("-c", "core.fsmonitor=false"),
    *("-c", "i18n.logOutputEncoding=UTF-8"),
)


class GitError(NavguideError):
    """Git is absent, the directory is in no repository, or git refused."""


class GitPipe:
    """A git command that starts at the first request, and stays running to answer the next."""

    def __init__(self, start: Callable[[], "subprocess.Popen[bytes]"]) -> None:
        self._start = start
        self._stop: weakref.finalize[Any, Any] | None = None

    def stop(self) -> None:
        """A later request starts it again."""
        if self._stop:
            self._stop()

    @property
    def is_running(self) -> bool:
        return bool(self._stop and self._stop.alive)

    def send(self, request: bytes) -> None:
        if not self.is_running:
            process = self._start()
            assert process.stdin and process.stdout
            self._requests, self._answers = process.stdin, process.stdout
            self._stop = weakref.finalize(self, _stop, process)
            _started.get([]).append(self)
        try:
            self._requests.write(request)
            self._requests.flush()
        except OSError:
            raise GitError("git has stopped") from None

    def read(self, size: int) -> bytes:
        data = self._answers.read(size)
        if len(data) < size:
            raise GitError("git has stopped")
        return data

    def read_until(self, end: bytes) -> bytes:
        data = b""
        while not data.endswith(end):
            waiting = cast("BufferedReader", self._answers).peek()
            data += self.read(waiting.find(end) + 1 or len(waiting) or 1)
        return data.removesuffix(end)

    def read_line(self) -> bytes:
        if not (line := self._answers.readline()).endswith(b"\n"):
            raise GitError("git has stopped")
        return line


_started: ContextVar[list[GitPipe]] = ContextVar("started")


@contextmanager
def stopping_git() -> Iterator[None]:
    """Surrounds one operation of a server or the library. It ends git's pipes and stores the facts.

    On Windows, the directory of a running git could not be removed.
    """
    token = _started.set([])
    try:
        yield
    finally:
        for each in _started.get():
            each.stop()
        _started.reset(token)
        if facts := sys.modules.get("navguide.core.facts"):  # Importing it would slow `verify`.
            facts.write_facts()


class Git:
    """Runs git in one directory, and records in `disk_reads` what its answers rest on."""

    def __init__(self, directory: str, disk_reads: disk.Disk | None = None) -> None:
        self.directory = directory
        self._disk_reads = disk_reads or disk.Disk()

    def run(self, *arguments: str, stdin: bytes = b"", variables: Mapping[str, str] = {}) -> bytes:
        with self._start(arguments, variables, subprocess.PIPE) as process:
            output, errors = process.communicate(stdin)
        if process.returncode:
            complaint = errors.decode(errors="replace").strip().partition("\n")[0]
            raise GitError(f"git: {complaint.removeprefix('fatal: ') or arguments[0] + ' failed'}")
        return output

    def line(self, *arguments: str) -> str:
        return os.fsdecode(self.run(*arguments)).removesuffix("\n")

    def is_in_repository(self) -> bool:
        """Told without git, so that a git that fails is not taken for no repository."""
        top = self._disk_reads.parents_in_repository(self.directory)[-1]
        is_ordinary = self._disk_reads.ask(disk.exists, os.path.join(top, ".git"))
        return is_ordinary or bool(_deliberate_location(self.directory, top))

    def fields(self, *arguments: str, variables: Mapping[str, str] = {}) -> list[str]:
        """The records of a command that was given `-z`."""
        return os.fsdecode(self.run(*arguments, variables=variables)).split("\0")[:-1]

    def pipe(self, *arguments: str, variables: Mapping[str, str] = {}) -> GitPipe:
        flushing = {"GIT_FLUSH": "1", **variables}
        return GitPipe(lambda: self._start(arguments, flushing, subprocess.DEVNULL))

    def without_programs(self) -> dict[str, str]:
        """Variables that switch off git's filters and hooks for a command that reads the disk.

        The user's settings define a filter, but the repository's `.gitattributes` calls it.
        """
        settings = {"core.hooksPath": os.devnull}
        with suppress(GitError):  # Git fails if no setting matches.
            for key in self.fields("config", "-z", "--name-only", "--get-regexp", r"^filter\."):
                settings[key] = "false" if key.endswith(".required") else ""
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        variables = {"GIT_CONFIG_COUNT": str(first + len(settings))}
        for number, (key, value) in enumerate(settings.items(), first):
            variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        return variables

    @cached_property
    def _location(self) -> dict[str, str]:
        """The variables that tell git which repository to use.

        Git's own search stops at any folder that is laid out like a git directory, and obeys the
        settings there. A clone can hold such a folder, but it cannot hold one named `.git`. So git
        may search only in the directory that has the `.git`, where it also checks who owns it.
        """
        top = self._disk_reads.parents_in_repository(self.directory)[-1]
        if deliberate := _deliberate_location(self.directory, top):
            return deliberate
        if not self._disk_reads.ask(disk.exists, os.path.join(top, ".git")):
            raise GitError(f"git: not a git repository: '{self.directory}'")
        if top == self.directory:
            return {}
        git_directory = Git(top, self._disk_reads).line("rev-parse", "--absolute-git-dir")
        return {"GIT_DIR": git_directory, "GIT_WORK_TREE": top}

    def _start(
        self, arguments: Sequence[str], variables: Mapping[str, str], stderr: int
    ) -> "subprocess.Popen[bytes]":
        dropped = (*_LOCATION_VARIABLES, *_OTHER_VARIABLES)
        environment = {name: value for name, value in os.environ.items() if name not in dropped}
        try:
            top = self._disk_reads.parents_in_repository(self.directory)[-1]
            self._disk_reads.ask(disk.git_state, top)
            return subprocess.Popen(
                [_program(), *_SETTINGS, "--no-optional-locks", *arguments],
                cwd=self.directory,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                env={**environment, **_NEVER_FETCH, **_TRUE_HISTORY, **self._location, **variables},
            )
        except OSError as error:
            raise GitError(f"cannot run git: {reason(error)}") from None


class _GitWithoutRepository(Git):
    """Runs git so that it looks for no repository, and so reads no repository's settings."""

    @cached_property
    def _location(self) -> dict[str, str]:
        return {"GIT_DIR": os.devnull}


def hook_index(git: Git) -> dict[str, str]:
    """The variable for the temporary index that `commit -a` and `commit PATH` give their hooks."""
    index = os.environ.get("GIT_INDEX_FILE")
    places = (os.path.realpath(os.curdir), git.directory)
    ours, theirs = (disk.Disk().parents_in_repository(each)[-1] for each in places)
    return {"GIT_INDEX_FILE": os.path.join(ours, index)} if index and ours == theirs else {}


def parse_config(content: bytes) -> list[tuple[str, str]]:
    """The keys and values of a file in git's configuration format. Includes are not followed."""
    git = _GitWithoutRepository(os.path.abspath(os.sep))
    output = git.run("config", "--file", "-", "--no-includes", "--list", "-z", stdin=content)
    records = (record.partition("\n") for record in os.fsdecode(output).split("\0")[:-1])
    return [(key, value) for key, _, value in records]


def _program() -> str:
    """Left to itself, Windows would first try a `git.exe` in the folder that is being checked."""
    name = "git.exe" if os.name == "nt" else "git"
    for directory in filter(os.path.isabs, os.get_exec_path()):
        if os.access(file := os.path.join(directory, name), os.X_OK) and os.path.isfile(file):
            return file
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))


def _deliberate_location(directory: str, top: str) -> dict[str, str]:
    """GIT_DIR, if the user set it for a work tree that holds the directory and no closer `.git`."""
    if not (git_directory := os.environ.get("GIT_DIR")):
        return {}
    stated = os.environ.get("GIT_WORK_TREE")
    work_tree = os.path.realpath(stated or os.curdir)
    is_ordinary = disk.exists(os.path.join(top, ".git")) and (not stated or within(work_tree, top))
    if is_ordinary or within(work_tree, directory) is None:
        return {}
    return {"GIT_DIR": os.path.abspath(git_directory), "GIT_WORK_TREE": work_tree}


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()
