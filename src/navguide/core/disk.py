"""The few questions that a verdict asks of the disk.

The hook's shortcut asks them again to see whether a verdict still holds. It has no time for
imports, so this module uses `os` alone.
"""

from __future__ import annotations

import errno
import os
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from navguide.repo.snapshot import Kind

    Answer = TypeVar("Answer")

MAX_FILE_BYTES = 8 * 1024 * 1024


def exists(path: str) -> bool:
    return os.path.lexists(path)


def listing(path: str) -> dict[str, Kind]:
    with os.scandir(path) as entries:
        return {entry.name: _kind_of_entry(entry) for entry in entries}


def destination(path: str) -> tuple[str, Kind] | None:
    """Where a path really leads and what is there; None behind a broken or looping link."""
    try:
        mode = os.stat(path).st_mode
    except OSError:
        return None
    kind: Kind = "file" if stat.S_ISREG(mode) else "directory" if stat.S_ISDIR(mode) else "other"
    return os.path.realpath(path), kind


def content(path: str, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    """A regular file's bytes, cut off one byte past the limit so that the caller can tell."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):  # Opening a FIFO would wait for ever.
        raise OSError(errno.EINVAL, "Not a regular file", path)
    with open(path, "rb") as file:
        return file.read(min(status.st_size, max_bytes) + 1)


def _kind_of_entry(entry: os.DirEntry[str]) -> Kind:
    if entry.is_file(follow_symlinks=False):
        return "file"
    if entry.is_dir(follow_symlinks=False):
        return "link" if os.name == "nt" and _is_junction(entry) else "directory"
    return "link" if entry.is_symlink() else "other"


def _is_junction(entry: os.DirEntry[str]) -> bool:
    mount_point = 0xA0000003
    return getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == mount_point


def unchanged(answers: dict[tuple[str, str], Any], *, may_grow: bool = False) -> bool:
    """Whether the disk gives these answers again. With `may_grow`, listings may gain names."""
    questions = {each.__name__: each for each in (exists, listing, destination, content)}
    for (question, path), then in answers.items():
        try:
            now: Any = questions[question](path)
        except OSError:
            return False
        if not (then.items() <= now.items() if may_grow and question == "listing" else then == now):
            return False
    return True


class Disk:
    """Asks each question once, and remembers the answers."""

    def __init__(self) -> None:
        self.answers: dict[tuple[str, str], object] = {}

    def ask(self, question: Callable[[str], Answer], path: str) -> Answer:
        key = (question.__name__, path)
        if key not in self.answers:
            self.answers[key] = question(path)
        return self.answers[key]  # type: ignore[return-value]

    def parents_in_repository(self, directory: str) -> list[str]:
        """An absolute directory and its parents within its git repository, nearest first.

        Outside a repository that is the directory alone.
        """
        chain = [directory]
        while not self.ask(exists, os.path.join(chain[-1], ".git")):
            parent = os.path.dirname(chain[-1])
            if parent == chain[-1]:
                return [directory]
            chain.append(parent)
        return chain
