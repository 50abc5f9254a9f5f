"""Paths inside a root: relative, with "/" on every system, and "" for the root itself."""

import os
import posixpath
import unicodedata
from typing import Literal

Kind = Literal["file", "directory", "link", "other", "submodule"]

VERSION_CONTROL = frozenset({".git", ".hg", ".svn", ".bzr", ".jj", "CVS", "_darcs"})
OUR_FILES = frozenset({".pi-map.md", ".pi-map.index.md", ".navguide-view", ".agentdir"})
LITTER = VERSION_CONTROL | OUR_FILES | {"__pycache__", ".DS_Store"}
"""What tools leave everywhere, and so says nothing about a directory."""


SCRATCH_PREFIX = ".navguide-"


def is_scratch(name: str) -> bool:
    """Whether this is a file that we are writing, or were when we were killed."""
    return name.startswith(SCRATCH_PREFIX) and name.endswith(".tmp")


def is_in_git_directory(path: str) -> bool:
    """Whether a path passes through `.git`. Windows and macOS also open that as `.GIT`."""
    return ".git" in path.lower().split("/")


def join(directory: str, name: str) -> str:
    return f"{directory}/{name}" if directory and name else directory or name


def parent_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def resolved(directory: str, path: str) -> str | None:
    """A written path, with its "." and "..", as seen from the root. None if it leaves the root."""
    full = posixpath.normpath(join(directory, path.lstrip("/")) or ".")
    return None if f"{full}/".startswith("../") else "" if full == "." else full


def ancestors(path: str) -> list[str]:
    """The directories above a path, outermost first and without the root."""
    return [path[:index] for index, character in enumerate(path) if character == "/"]


def below(directory: str, path: str) -> str | None:
    """`path` as seen from `directory`, or None if it lies elsewhere."""
    if not directory:
        return path
    return path[len(directory) + 1 :] if f"{path}/".startswith(f"{directory}/") else None


def within(root: str, system_path: str) -> str | None:
    """One absolute path of the system as a path inside another, or None if it lies elsewhere."""
    prefix = os.path.join(root, "")
    start = os.path.join(system_path, "")[: len(prefix)]
    if start != prefix and not _is_other_spelling(start, prefix):
        return None
    return system_path[len(prefix) :].replace(os.sep, "/")


def _is_other_spelling(one: str, other: str) -> bool:
    """Windows and macOS ignore letter case, as a rule. Only the disk can say."""
    try:
        return one.lower() == other.lower() and os.path.samefile(one, other)
    except OSError:
        return False


def view_around(directory: str) -> str | None:
    """The workspace of the view that an absolute directory lies in."""
    while not os.path.exists(os.path.join(directory, ".navguide-view", "manifest.json")):
        if directory == os.path.dirname(directory):
            return None
        directory = os.path.dirname(directory)
    return directory


def canonical(name: str) -> str:
    """One spelling for names that differ only in how their accents are encoded."""
    return unicodedata.normalize("NFC", name)


def typed_path(root: str, start: str, typed: str) -> str | None:
    """What a user named from `start`, or failing that from the real root, if it exists inside."""
    places = (os.path.join(each, typed) for each in (start, root))
    inside = (within(root, os.path.realpath(each)) for each in places if os.path.exists(each))
    return next((each for each in inside if each is not None), None)
