"""Which paths a walk leaves out.

In a repository git itself says what it ignores, which is exact and fast. Elsewhere, or without
git, the `.gitignore` files are read here.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Self

from navguide.core import disk
from navguide.core.errors import UsageError
from navguide.core.paths import (
    OUR_FILES,
    VERSION_CONTROL,
    Kind,
    ancestors,
    canonical,
    is_scratch,
    join,
    name_of,
    parent_of,
    within,
)
from navguide.repo.git import Git, GitError, GitPipe
from navguide.repo.gitignore import IgnoreFile, parse_ignore_file
from navguide.repo.snapshot import Snapshot
from navguide.repo.source import Source

_ANY_NAME = "\x7f"


@dataclass(frozen=True, slots=True)
class Patterns:
    """The lines of one ignore file, and how a path of the snapshot looks from that file."""

    spec: IgnoreFile
    strip: int = 0
    prefix: str = ""

    def verdict(self, path: str) -> bool | None:
        """True if ignored, False if let back in, None if unmentioned. Directories end in "/"."""
        return self.spec.verdict(self.prefix + path[self.strip :])


@dataclass(frozen=True, slots=True)
class Rules:
    """What is left out of one directory. `enter` gives the rules of the next one down."""

    names: frozenset[str] = VERSION_CONTROL | OUR_FILES
    excludes: Patterns | None = None
    use_ignore_files: bool = True
    ask_git: bool = True
    git_ignores: frozenset[str] | None = None
    ignore_files: tuple[Patterns, ...] = ()

    @classmethod
    def of(
        cls, excludes: Patterns | None, *, ignored: bool = False, version_control: bool = False
    ) -> Self:
        """`ignored` and `version_control` let those paths in."""
        names = OUR_FILES if version_control else OUR_FILES | VERSION_CONTROL
        return cls(names, excludes, use_ignore_files=not ignored)

    def enter(self, snapshot: Snapshot, directory: str, listing: Mapping[str, Kind]) -> Self:
        source = snapshot.source
        # What git holds is tracked, and so not ignored.
        if not self.use_ignore_files or (self.ask_git and source.state in ("index", "commit")):
            return self
        rules = self
        if source.state == "disk" and (not directory or ".git" in listing):
            rules = self._at_top(source, directory)
        if listing.get(".gitignore") == "file":
            # Read even if git has answered, so that the record shows what that rests on.
            content = _content(snapshot.read, join(directory, ".gitignore"))
            if rules.git_ignores is not None:
                return rules
            spec = parse_ignore_file(content)
            nearest = Patterns(spec, strip=len(directory) + bool(directory))
            rules = replace(rules, ignore_files=(nearest, *rules.ignore_files))
        return rules

    def below(self, directory: str) -> Self:
        """The same rules, for a walk that starts in a subdirectory."""
        if not (self.excludes and directory):
            return self
        return replace(
            self, excludes=replace(self.excludes, prefix=f"{self.excludes.prefix}{directory}/")
        )

    def skips(self, path: str, name: str, kind: Kind) -> bool:
        if name in self.names or is_scratch(name):
            return True
        # On macOS git composes accents, whichever way the disk holds them.
        if self.git_ignores and (path in self.git_ignores or canonical(path) in self.git_ignores):
            return True
        if not (self.excludes or self.ignore_files):
            return False
        if kind in ("directory", "submodule"):
            path += "/"
        if self.excludes and self.excludes.verdict(path):
            return True
        return ignored_by(self.ignore_files, path)

    def _at_top(self, source: Source, directory: str) -> Self:
        """The rules where the walk starts, or where it meets another repository."""
        place = source.system_path(directory)
        chain = source.disk_reads.parents_in_repository(place)
        inherited: tuple[Patterns, ...] = ()
        if disk.exists(os.path.join(chain[-1], ".git")):
            with suppress(GitError):
                if self.ask_git and "." not in (ignored := _ask_git(Git(place, source.disk_reads))):
                    paths = frozenset(join(directory, path) for path in ignored)
                    return replace(self, git_ignores=paths, ignore_files=())
            inherited = _inherited(source, chain, strip=len(directory) + bool(directory))
        return replace(self, git_ignores=None, ignore_files=inherited)


class IgnoredPaths:
    """Says whether a path that need not exist is ignored."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._is_ignored = lru_cache(maxsize=4096)(self._ask)
        git = snapshot.source.git
        options = ("--stdin", "-z", "--no-index", "--verbose", "--non-matching")
        self._pipe = git.pipe("check-ignore", *options) if git and _is_judged_by(git) else None

    def covers(self, path: str, *, is_directory: bool = False) -> bool:
        """Whether the path is ignored, as a file or as a directory."""
        if not is_directory and self._is_ignored(path):
            return True
        # With all its content ignored, a directory is absent from a clone too.
        inside = join(path, _ANY_NAME)
        if not self._is_ignored(inside):
            return False
        if not self._is_ignored(join(parent_of(path), _ANY_NAME)):
            return True
        # An allow-list ignores unknown names everywhere, which says nothing of this directory.
        by_ignore_files = partial(_ignore_files_cover, self._snapshot)
        return by_ignore_files(f"{path}/") or not by_ignore_files(inside)

    def _ask(self, path: str) -> bool:
        if self._pipe and "\0" not in path:
            try:
                return _git_ignores(self._pipe, join(self._snapshot.source.prefix, path))
            except GitError:  # It stops at a path behind a link.
                self._pipe.stop()
        return _ignore_files_cover(self._snapshot, path)


def _git_ignores(pipe: GitPipe, path: str) -> bool:
    pipe.send(os.fsencode(f"./{path}\0"))
    _, _, pattern, _ = (pipe.read_until(b"\0") for _ in range(4))
    return bool(pattern) and not pattern.startswith(b"!")


def _is_judged_by(git: Git) -> bool:
    """False if git ignores the root itself. We still walk it, so git's answers do not apply."""
    with suppress(GitError):
        return git.line("rev-parse", "--show-prefix") == "" or "." not in _ask_git(git)
    return False


def _ignore_files_cover(snapshot: Snapshot, path: str) -> bool:
    rules = Rules(ask_git=False)
    for directory in ["", *ancestors(path.removesuffix("/"))]:
        if directory and rules.skips(directory, name_of(directory), "directory"):
            return True
        if snapshot.kind(directory) == "directory":
            with suppress(OSError):
                rules = rules.enter(snapshot, directory, snapshot.listing(directory))
    return ignored_by(rules.ignore_files, path)


def ignored_by(nearest_first: Iterable[Patterns], path: str) -> bool:
    for patterns in nearest_first:
        if (verdict := patterns.verdict(path)) is not None:
            return verdict
    return False


def exclude_patterns(lines: Iterable[str], prefix: str = "") -> Patterns | None:
    lines = list(lines)
    for line in lines:
        ranges = re.findall(r"\[[^\]]*?(\w)-(\w)[^\]]*\]", line)
        if not IgnoreFile([os.fsencode(line)]) or any(low > high for low, high in ranges):
            raise UsageError(f"'{line}' is not a valid pattern in gitignore syntax")
    return Patterns(IgnoreFile(map(os.fsencode, lines)), prefix=prefix) if lines else None


def _content(read: Callable[[str], bytes], path: str) -> bytes:
    """Like git, this passes over an ignore file that cannot be read."""
    try:
        return read(path)
    except OSError:
        return b""


def _ask_git(git: Git) -> set[str]:
    listed = git.fields("ls-files", "-zoi", "--exclude-standard", "--directory")
    paths = {path.rstrip("/") for path in listed}
    # Git also names a directory that merely holds nothing else, along with what it holds.
    return paths - {parent for path in paths for parent in ancestors(path)}


def _inherited(source: Source, chain: list[str], strip: int) -> tuple[Patterns, ...]:
    """The repository's rules for `chain[0]`, unless they ignore the very directory asked for."""
    files = [(parent, ".gitignore") for parent in chain[1:]] + [(chain[-1], ".git/info/exclude")]
    inherited = []
    for parent, name in files:
        inside = within(parent, chain[0])
        file = os.path.join(parent, name)
        is_link = name == ".gitignore" and not disk.is_plain(parent, file)  # Git skips those too.
        spec = parse_ignore_file(b"" if is_link else _content(source.disk_reads.read, file))
        if not (inside and any(spec.verdict(f"{e}/") for e in [*ancestors(inside), inside])):
            inherited.append(Patterns(spec, strip, f"{inside}/" if inside else ""))
    return tuple(inherited)
