"""Runs the git command."""

import os
import subprocess
import weakref
from collections.abc import Sequence
from contextlib import suppress

from navguide.core.disk import Disk
from navguide.core.errors import NavguideError, reason

# A git hook exports these for its own directory; anywhere else they would mislead git.
_LOCATION_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE")
_SETTINGS = (
    # A repository's own configuration may name any program as its file monitor.
    *("-c", "core.fsmonitor=false"),
    *("-c", "i18n.logOutputEncoding=UTF-8"),
)


class GitError(NavguideError):
    """Git is absent, the directory is in no repository, or git refused."""


def git(
    directory: str, *arguments: str, stdin: bytes = b"", variables: dict[str, str] | None = None
) -> bytes:
    with _start(directory, arguments, variables or {}, subprocess.PIPE) as process:
        output, errors = process.communicate(stdin)
    if process.returncode:
        complaint = errors.decode(errors="replace").strip().partition("\n")[0]
        raise GitError(f"git: {complaint.removeprefix('fatal: ') or arguments[0] + ' failed'}")
    return output


class GitPipe:
    """A git command that stays running and answers one request after another."""

    def __init__(self, directory: str, *arguments: str) -> None:
        process = _start(directory, arguments, {"GIT_FLUSH": "1"}, subprocess.DEVNULL)
        assert process.stdin and process.stdout
        self._requests, self._answers = process.stdin, process.stdout
        weakref.finalize(self, _stop, process)

    def send(self, request: bytes) -> None:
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
        return b"".join(iter(lambda: self.read(1), end))


def _start(
    directory: str, arguments: Sequence[str], variables: dict[str, str], stderr: int
) -> "subprocess.Popen[bytes]":
    environment = {k: v for k, v in os.environ.items() if k not in _LOCATION_VARIABLES}
    try:
        return subprocess.Popen(
            ["git", *_SETTINGS, "--no-optional-locks", *arguments],
            cwd=directory,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=environment | variables,
        )
    except OSError as error:
        raise GitError(f"cannot run git: {reason(error)}") from None


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()


def git_line(directory: str, *arguments: str) -> str:
    return os.fsdecode(git(directory, *arguments)).removesuffix("\n")


def paths_outside_sparse_checkout(directory: str) -> list[str]:
    """The tracked files below a directory that git was told to leave off the disk."""
    home = os.path.join(Disk().parents_in_repository(directory)[-1], ".git")
    with suppress(OSError, GitError):
        if os.path.isfile(home):  # In a worktree or submodule, it says where git's files are.
            home = os.path.join(directory, git_line(directory, "rev-parse", "--git-dir"))
        if os.path.exists(os.path.join(home, "info", "sparse-checkout")):
            listed = fields(git(directory, "ls-files", "-tz"))
            return [each[2:] for each in listed if each.startswith("S ")]
    return []


def fields(output: bytes) -> list[str]:
    """The records of a command that was given `-z`."""
    return os.fsdecode(output).split("\0")[:-1]
