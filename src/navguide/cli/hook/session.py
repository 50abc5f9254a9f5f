"""Remembers, for one conversation, what the agent has been told and where its work began."""

import marshal
import os
from contextlib import suppress

from navguide.core.caches import sealed, unsealed
from navguide.core.disk import git_directories
from navguide.core.errors import NavguideError
from navguide.core.writes import write_atomically

Fault = tuple[str, str, str]
"""Its file, its code and its text."""


class Session:
    """The caller holds the project's lock, since an agent may run two copies of a hook at once."""

    def __init__(self, top: str, path: str) -> None:
        self._top = top
        self._path = path
        self.told: dict[Fault, str] = {}
        """With the moment at which it was told."""
        self._log_start = len(self._log())
        with suppress(OSError, ValueError, EOFError, TypeError), open(self._path, "rb") as file:
            self.told, self._log_start = marshal.loads(unsealed(file.read()) or b"")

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
        with suppress(OSError, NavguideError):
            os.makedirs(os.path.dirname(self._path), mode=0o700, exist_ok=True)
            data = sealed(marshal.dumps((self.told, self._log_start)))
            write_atomically(self._path, data, mode=0o600, durable=False)

    def _log(self) -> bytes:
        with (
            suppress(OSError),
            open(os.path.join(git_directories(self._top)[0], "logs", "HEAD"), "rb") as file,
        ):
            return file.read()
        return b""
