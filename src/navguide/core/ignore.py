"""Which paths a walk leaves out.

In a repository git itself says what it ignores, which is exact and fast. Elsewhere, or without
git, the `.gitignore` files are read with pathspec.
"""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from navguide.core import disk
from navguide.core.errors import UsageError
from navguide.core.git import GitError, fields, git
from navguide.core.paths import OUR_FILES, VERSION_CONTROL, ancestors, join, name_of, within
from navguide.core.snapshot import DiskSnapshot, Kind, Snapshot

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


@dataclass(frozen=True, slots=True)
class Patterns:
    """The lines of one ignore file, and how a path of the snapshot looks from that file."""

    spec: "GitIgnoreSpec"
    strip: int = 0
    prefix: str = ""

    def verdict(self, path: str) -> bool | None:
        """True if ignored, False if let back in, None if unmentioned. Directories end in "/"."""
        return self.spec.check_file(self.prefix + path[self.strip :]).include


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
        if not (self.use_ignore_files and isinstance(snapshot, DiskSnapshot)):
            return self
        rules = self
        if not directory or ".git" in listing:
            rules = self._at_top(snapshot, directory)
        if rules.git_ignores is None and listing.get(".gitignore") == "file":
            spec = read_ignore_file(os.path.join(snapshot.root, directory, ".gitignore"))
            nearest = Patterns(spec, strip=len(directory) + bool(directory))
            rules = replace(rules, ignore_files=(nearest, *rules.ignore_files))
        return rules

    def skips(self, path: str, name: str, kind: Kind) -> bool:
        if name in self.names or path in (self.git_ignores or ()):
            return True
        if not (self.excludes or self.ignore_files):
            return False
        if kind in ("directory", "submodule"):
            path += "/"
        if self.excludes and self.excludes.verdict(path):
            return True
        return ignored_by(self.ignore_files, path)

    def _at_top(self, snapshot: DiskSnapshot, directory: str) -> Self:
        """The rules where the walk starts, or where it meets another repository."""
        place = os.path.normpath(os.path.join(snapshot.root, directory))
        chain = disk.Disk().up_to_repository_top(place)
        inherited: tuple[Patterns, ...] = ()
        if disk.exists(os.path.join(chain[-1], ".git")):
            with suppress(GitError):
                if self.ask_git and "." not in (ignored := _ask_git(place)):
                    paths = frozenset(join(directory, path) for path in ignored)
                    return replace(self, git_ignores=paths, ignore_files=())
            inherited = _inherited(chain, strip=len(directory) + bool(directory))
        return replace(self, git_ignores=None, ignore_files=inherited)


def would_ignore(snapshot: Snapshot, path: str) -> bool:
    """Whether the ignore files cover a path that need not exist, as a file or as a directory."""
    rules = Rules(ask_git=False)
    for directory in ["", *ancestors(path)]:
        if directory and rules.skips(directory, name_of(directory), "directory"):
            return True
        if snapshot.kind(directory) == "directory":
            with suppress(OSError):
                rules = rules.enter(snapshot, directory, snapshot.listing(directory))
    # With all its content ignored, a directory is absent from a clone too.
    forms: list[tuple[str, Kind]] = [(path, "file"), (path, "directory"), (f"{path}/\x7f", "file")]
    return any(rules.skips(each, name_of(each), kind) for each, kind in forms)


def ignored_by(nearest_first: Iterable[Patterns], path: str) -> bool:
    for patterns in nearest_first:
        if (verdict := patterns.verdict(path)) is not None:
            return verdict
    return False


def exclude_patterns(lines: Iterable[str], prefix: str = "") -> Patterns | None:
    lines = list(lines)
    for line in lines:
        if not _is_pattern(line):
            raise UsageError(f"'{line}' is not a valid pattern in gitignore syntax")
    return Patterns(_compile(lines), prefix=prefix) if lines else None


def read_ignore_file(path: str) -> "GitIgnoreSpec":
    """Like git, this passes over a file that cannot be read and over lines that mean nothing."""
    try:
        return _compile_file(disk.content(path))
    except OSError:
        return _compile([])


@lru_cache(maxsize=64)
def _compile_file(content: bytes) -> "GitIgnoreSpec":
    return _compile(
        filter(_is_pattern, content.decode("utf-8-sig", "surrogateescape").splitlines())
    )


def _ask_git(directory: str) -> set[str]:
    listed = fields(git(directory, "ls-files", "-zoi", "--exclude-standard", "--directory"))
    paths = {path.rstrip("/") for path in listed}
    # Git also names a directory that merely holds nothing else, along with what it holds.
    return paths - {parent for path in paths for parent in ancestors(path)}


def _inherited(chain: list[str], strip: int) -> tuple[Patterns, ...]:
    """The repository's rules for `chain[0]`, unless they ignore the very directory asked for."""
    files = [(parent, ".gitignore") for parent in chain[1:]] + [(chain[-1], ".git/info/exclude")]
    inherited = []
    for parent, name in files:
        inside = within(parent, chain[0])
        spec = read_ignore_file(os.path.join(parent, name))
        if not (inside and spec.match_file(f"{inside}/")):
            inherited.append(Patterns(spec, strip, f"{inside}/" if inside else ""))
    return tuple(inherited)


def _is_pattern(line: str) -> bool:
    try:
        spec = _compile([line])
    except (ValueError, re.error):
        return False
    return any(pattern.include is not None for pattern in spec.patterns)


def _compile(lines: Iterable[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    # pathspec lets "x/**" match "x/" itself, which would hide what a later "!x/keep" lets in.
    mended = (f"{line}/*" if line.endswith("/**") else line for line in lines)
    return GitIgnoreSpec.from_lines(mended, backend="simple")
