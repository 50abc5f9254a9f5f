"""Follows a name that a file defines, such as a task, a heading or a function."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from typing import NamedTuple

from navguide.repo.history.timeline import History
from navguide.repo.resolution import Commit

Definitions = Callable[[str, str], Mapping[str, str]]
"""Given a state and a path, the body of each name."""
_MAX_HOPS = 10


class Departure(NamedTuple):
    commit: Commit | None
    successor: str | None
    path: str
    """The file's name at that time."""


def follow_name(
    history: History,
    path: str,
    name: str,
    since: int,
    read: Definitions,
    has: Callable[[str, str, str], bool] | None = None,
) -> Departure:
    """When the name left the file. It was renamed if that step shows its body under a new name.

    `has(state, path, name)` may answer more cheaply than `read` whether a file defines a name.
    """
    has = has or (lambda state, path, name: name in read(state, path))
    first: Commit | None = None
    successor = None
    for _ in range(_MAX_HOPS):
        later = [each for each in history.changes(path) if each > since]
        index = bisect_left(later, True, key=lambda at: not has(history.state(at), path, name))
        if index == len(later):
            return Departure(first, successor, path)
        since = later[index]
        before = read(history.states_before(since)[0], path)
        if (since, True) in history.events(path):
            path = history.diff(since, path).renamed.get(path, path)
        after = read(history.state(since), path)
        if name in after:
            continue
        if name not in before:
            break
        first = first or history.commit(since)
        left, came = (
            [each for each, body in one.items() if body == before[name] and each not in other]
            for one, other in ((before, after), (after, before))
        )
        if not (before[name] and len(left) == len(came) == 1):
            break
        name = successor = came[0]
    return Departure(first, None, path)
