"""Ties a cache to the code that filled it."""

import os
import sys
from zlib import crc32

from navguide.core.grammar import PACKAGE, grammar_directory

_NOT_OURS = ("__pycache__", "editors", "tree-sitter", "explanations")
_known: list[int] = []


def code_version() -> int:
    """Changes with our code, our grammars or the installed packages. It reads no file's content."""
    if not _known:
        libraries = [
            path for path in sys.path if path.endswith("-packages") and os.path.isdir(path)
        ]
        stamps = [
            sys.version,
            *(os.stat(path).st_mtime_ns for path in libraries),
            *_stamps(PACKAGE),
            *_stamps(grammar_directory()),
        ]
        _known.append(crc32(ascii(stamps).encode()))
    return _known[0]


def _stamps(directory: str) -> list[object]:
    found: list[object] = []
    with os.scandir(directory) as entries:
        for entry in sorted(entries, key=lambda each: each.name):
            if not entry.is_dir():
                status = entry.stat()
                found.append((entry.name, status.st_size, status.st_mtime_ns))
            elif entry.name not in _NOT_OURS:
                found += _stamps(entry.path)
    return found
