"""Finds the commits that a piece of work started from. Faults that they had are not the work's."""

import time
from contextlib import suppress
from typing import NamedTuple

from navguide.repo.git import Git, GitError


class Start(NamedTuple):
    """A repository at the moment when the work began."""

    head: str | None
    """None before the first commit."""
    tips: list[str]
    """The commits of all branches, tags and worktrees."""
    time: int


def current_start(top: str) -> Start:
    git = Git(top)
    tips = git.line("rev-list", "--no-walk", "--all").split()
    return Start(_commit(git, "HEAD"), tips, int(time.time()))


def baselines_since(top: str, start: Start) -> list[str]:
    """The commit at which the work began, and the last one below HEAD that is someone else's.

    The two differ after a checkout, a pull or a rebase, which bring in other people's faults.
    """
    git = Git(top)
    head = _commit(git, "HEAD")
    if head == start.head:
        return [head] if head else []
    first = start.head and _commit(git, start.head)
    foreign = head and _foreign_ancestor(git, head, start)
    if first and foreign and _was_rewritten_down_to(git, first, foreign):
        return [first]
    return list(dict.fromkeys(filter(None, [first, foreign])))


def _was_rewritten_down_to(git: Git, first: str, ancestor: str) -> bool:
    """After an amend or a reset, a fault that the first commit had mended is the work's again."""
    if git.line("for-each-ref", "--count=1", "--contains", first, "refs/heads"):
        return False
    return not git.line("rev-list", "--max-count=1", ancestor, f"^{first}", "--")


def with_merge_base(directory: str, revision: str) -> list[str]:
    """The revision, and the commit at which HEAD left it. It may have mended faults since then."""
    with suppress(GitError):
        return [revision, Git(directory).line("merge-base", "--end-of-options", revision, "HEAD")]
    return [revision]


def _foreign_ancestor(git: Git, head: str, start: Start) -> str | None:
    """The newest first-parent ancestor that existed at the start, here or on a remote."""
    known = "".join(f"^{tip}\n" for tip in start.tips).encode()
    walk = ("rev-list", "--first-parent", "--ignore-missing", "--timestamp", head, "--stdin")
    new = [line.split() for line in git.run(*walk, stdin=known).decode().splitlines()]
    local = set(git.run(*walk, "--not", "--remotes", stdin=known).decode().split())
    for committed, commit in new:
        if commit not in local and int(committed) < start.time:
            return commit
    return _commit(git, f"{new[-1][1]}^") if new else head


def _commit(git: Git, revision: str) -> str | None:
    with suppress(GitError):
        return git.line("rev-parse", "--verify", f"{revision}^{{commit}}")
    return None
