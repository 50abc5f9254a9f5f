"""The one answer to "what became of this path?"."""

import time
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Commit(NamedTuple):
    """With an empty id, changes that are not committed yet."""

    id: str
    time: int
    name: str = ""

    def __str__(self) -> str:
        return self.name or f"{self.id[:7]} ({time.strftime('%Y-%m-%d', time.gmtime(self.time))})"


STAGED, UNSTAGED = Commit("", 0, "the staged changes"), Commit("", 0, "the working tree")

How = Literal["renamed", "split", "converted", "merged"]
_VERBS: dict[How, str] = {
    "renamed": "renamed",
    "split": "made a directory",
    "converted": "converted",
    "merged": "merged into another file",
}
_MAX_NAMED = 5


@dataclass(frozen=True, slots=True)
class Found:
    path: str
    is_directory: bool


@dataclass(frozen=True, slots=True)
class Moved:
    """Without steps, the path differs only in letter case, or is matched by name."""

    path: str
    is_directory: bool
    steps: tuple[tuple[How, Commit], ...] = ()
    by_name: bool = False

    @property
    def commit(self) -> Commit | None:
        return self.steps[0][1] if self.steps else None

    @property
    def evidence(self) -> str:
        steps = ", then ".join(f"{_VERBS[how]} in {commit}" for how, commit in self.steps)
        return steps or ("a match by name" if self.by_name else "as it is spelled on disk")

    def __str__(self) -> str:
        new = f"'{self.path}{'/' * self.is_directory}'"
        return f"it became {new} in {self.commit}" if self.steps else f"it may now be {new}"


@dataclass(frozen=True, slots=True)
class Gone:
    """Without a commit, it was never there."""

    commit: Commit | None = None
    candidates: tuple[str, ...] = ()
    """Where it may have gone. Nothing proves it."""

    def __str__(self) -> str:
        when = f"it was removed in {self.commit}" if self.commit else ""
        return "; ".join(filter(None, [when, _offered(self.candidates)]))


@dataclass(frozen=True, slots=True)
class Unknown:
    reason: str
    candidates: tuple[str, ...] = ()
    commit: Commit | None = None

    def __str__(self) -> str:
        why = f"what became of it cannot be seen ({self.reason})"
        return "; ".join(filter(None, [why, _offered(self.candidates)]))


Fate = Moved | Gone | Unknown
Resolution = Found | Fate


def _offered(candidates: tuple[str, ...]) -> str:
    named = [f"'{each}'" for each in candidates[:_MAX_NAMED]] + ["more"] * bool(
        candidates[_MAX_NAMED:]
    )
    return f"it may now be {' or '.join(named)}" if named else ""
