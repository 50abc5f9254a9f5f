"""Remembers, for one conversation, what the agent has been told and where its work began."""

import os
from contextlib import suppress

from navguide.core.caches import load_record, save_record
from navguide.core.disk import git_directories

Fault = tuple[str, str, str]
"""Its file, its code and its text."""


class Session:
    """The caller holds the project's lock, since an agent may run two copies of a hook at once."""

    def __init__(self, top: str, path: str) -> None:
        self._top = top
        self._path = path
        told, log_start = load_record(path) or ({}, len(self._log()))
        self._log_start: int = log_start
        self.told: dict[Fault, str] = told
        """With the moment at which it was told."""

    @property
    def base(self) -> str:
        """The commit before the agent's own, so that it cannot commit a fault out of sight."""
        base = "HEAD"
        for entry in reversed(self._log()[self._log_start :].splitlines()):
            before = entry.partition(b" ")[0].decode(errors="replace")
            if not entry.partition(b"\t")[2].startswith((b"commit:", b"commit (amend)")):
                break
            base = before
        return base

    def save(self) -> None:
        save_record(self._path, (self.told, self._log_start))

    def _log(self) -> bytes:
        with (
            suppress(OSError),
            open(os.path.join(git_directories(self._top)[0], "logs", "HEAD"), "rb") as file,
        ):
            return file.read()
        return b""
