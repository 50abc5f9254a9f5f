"""The lines of a `.gitignore` file, for where git cannot be asked.

A line is a glob with a few rules around it. A property test holds them to `git check-ignore`.
"""

import os
import re
from collections.abc import Iterable
from functools import lru_cache

from navguide.core.paths import ancestors

_CLASS = rb"\[[!^]?+\]?+(?:\[:[a-z]+:\]|\\.|[^\]\\])*+\]"
_PIECE = re.compile(rb"\\.|%s|\*+|." % _CLASS, re.DOTALL)
_TRAILING_SPACES = re.compile(rb"(\\.)| +\Z", re.DOTALL)


class IgnoreFile:
    def __init__(self, lines: Iterable[bytes]) -> None:
        rules = [rule for rule in map(_rule, lines) if rule]
        self._rules = rules[::-1]  # The last line that matches decides.

    def __len__(self) -> int:
        return len(self._rules)

    def verdict(self, path: str) -> bool | None:
        """True if ignored, False if let back in, None if unmentioned. Directories end in "/".

        Only the path itself is judged: a walk never enters an ignored directory.
        """
        whole = os.fsencode(path.removesuffix("/"))
        name = whole.rpartition(b"/")[2]
        for pattern, is_anchored, only_directories, ignores in self._rules:
            if pattern.match(whole if is_anchored else name) and (
                not only_directories or path.endswith("/")
            ):
                return ignores
        return None


@lru_cache(maxsize=64)
def parse_ignore_file(content: bytes) -> IgnoreFile:
    lines = content.removeprefix(b"\xef\xbb\xbf").split(b"\n")
    return IgnoreFile(line.removesuffix(b"\r") for line in lines)


def _rule(line: bytes) -> tuple[re.Pattern[bytes], bool, bool, bool] | None:
    """None for a comment, and for a line that can match nothing."""
    from wcmatch import glob

    text = _TRAILING_SPACES.sub(lambda match: match[1] or b"", line).removeprefix(b"!")
    only_directories, text = text.endswith(b"/"), text.removesuffix(b"/")
    is_anchored, text = b"/" in text, text.removeprefix(b"/")
    pieces = _PIECE.findall(text)
    text = b"".join(map(_as_glob, pieces))
    if line.startswith(b"#") or b"" in text.split(b"/") or b"[" in pieces or b"\\" in pieces:
        return None
    text += b"/*" if text.endswith(b"/**") else b""  # "a/**" does not match "a" itself.
    flags = glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX | glob.CASE
    (pattern,), _ = glob.translate(text, flags=flags)
    return re.compile(pattern), is_anchored, only_directories, not line.startswith(b"!")


def _as_glob(piece: bytes) -> bytes:
    if piece.startswith(b"["):
        return piece.replace(b"/", b"\0")  # Git allows a slash in a class, where it never matches.
    return b"**" if piece.startswith(b"**") else b"/" if piece == b"\\/" else piece


def covers(patterns: Iterable[str], path: str) -> bool:
    """Whether these lines would ignore a file, or a directory above it."""
    rules = parse_ignore_file(os.fsencode("\n".join(patterns)))
    return any(rules.verdict(each) for each in (*(f"{e}/" for e in ancestors(path)), path))
