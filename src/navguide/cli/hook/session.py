"""Remembers, for one conversation, where its work began and what each of its agents was told."""

import hashlib
import os

from navguide.cli.hook.projects import repository_of
from navguide.core.caches import cache_path, load_record, save_record
from navguide.repo.history.baselines import Start, baselines_since, current_start

Fault = tuple[str, str, str]
"""Its file, its code and its text."""


class Session:
    """A conversation in one repository, with all of that repository's worktrees.

    The caller holds the repository's lock, since an agent may run two copies of a hook at once.
    """

    def __init__(self, top: str, conversation: str, *, starts_anew: bool = False) -> None:
        self._top = top
        name = hashlib.sha256(ascii((repository_of(top), conversation)).encode()).hexdigest()
        self._path = cache_path("conversations", name[:32])
        record = None if starts_anew else load_record(self._path)
        self.is_new = record is None
        self.has_git = os.path.exists(os.path.join(top, ".git"))
        start, told, old = record or (None, {}, set())
        self._told: dict[tuple[str, str], dict[Fault, str]] = told
        self._start = Start(*start) if start else current_start(top) if self.has_git else None
        self.old: set[Fault] = old
        """Without git, the faults that were there at the conversation's first event."""

    def baselines(self) -> list[str]:
        """The commits whose faults the agent did not cause."""
        return baselines_since(self._top, self._start) if self._start else []

    def told(self, listener: str) -> dict[Fault, str]:
        """The faults that the main agent or one subagent has heard of, each with the moment."""
        return self._told.setdefault((self._top, listener), {})

    def save(self) -> None:
        save_record(self._path, (self._start and tuple(self._start), self._told, self.old))
