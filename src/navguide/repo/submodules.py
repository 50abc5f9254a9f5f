"""The paths that a `.gitmodules` file declares."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from navguide.core.text import decode_leniently
from navguide.repo.git import GitError, parse_config


@lru_cache(maxsize=16)
def declared_submodules(gitmodules: bytes) -> tuple[str, ...]:
    """Takes the file's content, which may come from the disk, from git's index or from a commit."""
    if not gitmodules:
        return ()
    try:
        paths = [
            value
            for key, value in parse_config(gitmodules)
            if re.fullmatch(r"submodule\..+\.path", key)
        ]
    except GitError:
        paths = list(_paths_without_git(gitmodules))
    return tuple(posixpath.normpath(path) for path in paths if path)


def _paths_without_git(gitmodules: bytes) -> Iterator[str]:
    """Read the file as INI, because git is not installed or refuses a malformed line.

    A download without git has an empty directory for each submodule, which must raise no alarm.
    """
    from configparser import ConfigParser, Error

    parser = ConfigParser(strict=False, interpolation=None, inline_comment_prefixes=("#", ";"))
    # To ConfigParser, an indented line would continue the value above it.
    lines = map(str.strip, decode_leniently(gitmodules).split("\n"))
    with suppress(Error):  # It reports malformed lines only after it has read the others.
        parser.read_file(["[before the first section]", *lines])
    for section in parser.sections():
        if section.startswith("submodule"):
            yield parser[section].get("path", "").strip('"')
