"""Remembers what a file held before `install`, so that `--remove` can restore every byte.

A file cannot show whether an empty list in it, or the file itself, was there before us. The
records lie in git's directory, where they outlast an upgrade of navguide. Without a repository
nothing is recorded.
"""

import hashlib
import os
from contextlib import suppress
from dataclasses import replace

from navguide.core.changes import Change, current_content
from navguide.core.disk import git_directories
from navguide.core.writes import write_atomically


def restored(top: str, change: Change) -> Change:
    """Make a removal give back the original, if only `install` has changed the file since."""
    original = _original(top, change)
    is_clear = b"navguide" not in (change.after or b"")
    return replace(change, after=original) if is_clear and original is not None else change


def record(top: str, change: Change) -> None:
    """Note a change that has been written."""
    if not os.path.isdir(git_directories(top)[0]):
        return
    path = _record_path(top, change.path)
    is_first = b"navguide" not in (change.before or b"")
    original = change.before if is_first else _original(top, change)
    if original is None or change.after is None or b"navguide" not in change.after:
        with suppress(FileNotFoundError):
            os.unlink(path)
        return
    os.makedirs(directory := os.path.dirname(path), exist_ok=True)
    write_atomically(path, _digest(change.after) + original, root=directory, mode=0o600)


def _original(top: str, change: Change) -> bytes | None:
    """A record is the digest of what we last wrote, followed by the original."""
    saved = current_content(_record_path(top, change.path)) or b""
    digest = _digest(change.before or b"")
    return saved.removeprefix(digest) if saved.startswith(digest) else None


def _record_path(top: str, path: str) -> str:
    name = os.fsencode(os.path.realpath(path).removeprefix(top))
    return os.path.join(git_directories(top)[0], "navguide-originals", _digest(name).decode())


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
