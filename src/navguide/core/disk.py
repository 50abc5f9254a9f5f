"""The few ways in which a check reads the disk, and a record of what it read.

The hook's cache repeats the reads to see whether a verdict still holds. It has no time for
imports, so this module uses `os` alone.
"""

from __future__ import annotations

import errno
import os
import stat

from navguide.core.stamps import UNSURE, stamp_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from navguide.core.paths import Kind

    Answer = TypeVar("Answer")
    Listings = dict[str, tuple[str, dict[str, Kind]]]
    """By directory: its stamp, and what it then held."""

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


def is_plain(top: str, path: str) -> bool:
    """True if no link lies on the way from the directory `top` to a path below it."""
    expected = os.path.join(os.path.realpath(top), os.path.relpath(path, top))
    return os.path.normcase(os.path.realpath(path)) == os.path.normcase(expected)


def content(path: str, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    """A regular file's bytes, cut off one byte past the limit so that the caller can tell."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):  # Opening a FIFO would wait for ever.
        raise OSError(errno.EINVAL, "Not a regular file", path)
    with open(path, "rb") as file:
        return file.read(min(status.st_size, max_bytes) + 1)


def stamp(path: str) -> str:
    """Stands in for a file's content: it changes whenever that does."""
    return stamp_of(os.stat(path))


def git_state(top: str) -> dict[str, tuple[int, int, int] | None]:
    """Stands in for git's answers: it changes with HEAD, the index and the local settings."""
    own, common = git_directories(top)
    homes = dict.fromkeys(("HEAD", "index", "info/sparse-checkout"), own)
    homes |= dict.fromkeys(("config", "info/exclude", "shallow", "packed-refs"), common)
    files = {name: os.path.join(home, name) for name, home in homes.items()}
    # With reftable, every change to a ref rewrites the list of tables.
    files["own tables"] = os.path.join(own, "reftable", "tables.list")
    files["common tables"] = os.path.join(common, "reftable", "tables.list")
    if _identity(files["HEAD"]):
        branch = os.fsdecode(content(files["HEAD"])).removeprefix("ref:").strip()
        files["branch"] = os.path.join(common, branch)
    return {name: _identity(file) for name, file in files.items()}


def git_directories(top: str) -> tuple[str, str]:
    """This worktree's own, and the one that all share."""
    own = common = os.path.join(top, ".git")
    if os.path.isfile(own):  # In a worktree or a submodule, it says where git's files are.
        own = common = os.path.join(top, os.fsdecode(content(own)).removeprefix("gitdir:").strip())
        if os.path.isfile(pointer := os.path.join(own, "commondir")):
            common = os.path.join(own, os.fsdecode(content(pointer)).strip())
    return own, common


def _identity(path: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ino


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
    questions = {e.__name__: e for e in (exists, listing, destination, content, stamp, git_state)}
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

    def read(self, path: str) -> bytes:
        """A file's content, with a record of it."""
        return content(path) if self.watch(path) else self.ask(content, path)

    def watch(self, path: str) -> bool:
        """Record a file's stamp in place of its content, unless that is too fresh to trust."""
        if self.ask(stamp, path) == UNSURE:
            del self.answers["stamp", path]
        return ("stamp", path) in self.answers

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


class WarmDisk(Disk):
    """For a server, which lists a directory again only if its stamp has changed."""

    def __init__(self, listings: Listings) -> None:
        super().__init__()
        self._listings = listings

    def ask(self, question: Callable[[str], Answer], path: str) -> Answer:
        if question.__name__ == "listing" and ("listing", path) not in self.answers:
            now, known = stamp(path), self._listings.get(path)
            if known is None or now == UNSURE or now != known[0]:
                known = self._listings[path] = now, listing(path)
            self.answers["listing", path] = known[1]
        return super().ask(question, path)
