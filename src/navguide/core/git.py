"""Runs the git command."""

import os
import subprocess

from navguide.core.errors import NavguideError, reason

# A git hook exports these for its own directory; anywhere else they would mislead git.
_LOCATION_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE")


class GitError(NavguideError):
    """Git is absent, the directory is in no repository, or git refused."""


def git(
    directory: str, *arguments: str, stdin: bytes = b"", variables: dict[str, str] | None = None
) -> bytes:
    environment = {k: v for k, v in os.environ.items() if k not in _LOCATION_VARIABLES}
    try:
        done = subprocess.run(
            # A repository's own configuration may name any program as its file monitor.
            ["git", "-c", "core.fsmonitor=false", "--no-optional-locks", *arguments],
            cwd=directory,
            input=stdin,
            capture_output=True,
            env=environment | (variables or {}),
            check=False,
        )
    except OSError as error:
        raise GitError(f"cannot run git: {reason(error)}") from None
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise GitError(f"git: {complaint.removeprefix('fatal: ') or arguments[0] + ' failed'}")
    return done.stdout


def git_line(directory: str, *arguments: str) -> str:
    return os.fsdecode(git(directory, *arguments)).removesuffix("\n")


def fields(output: bytes) -> list[str]:
    """The records of a command that was given `-z`."""
    return os.fsdecode(output).split("\0")[:-1]
