"""Remembers what the last clean verdict rested on, so that the next hook need not parse.

The record holds every answer that the disk gave. If the same questions get the same answers, under
the same code and circumstances, the verdict is the same. Every import here costs on every edit.
"""

from __future__ import annotations

import marshal
import os
from zlib import crc32

from navguide.core import disk
from navguide.core.caches import cache_path, sealed, unsealed
from navguide.core.grammar import PACKAGE, grammar_directory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CODE = ("", "core", "guide", "guide/faults", "app", "cli")


class Shortcut:
    def __init__(self, circumstances: object) -> None:
        """`circumstances` is whatever else decides the verdict: arguments, variables, places."""
        situation = ascii((os.getcwd(), circumstances))
        self._path = cache_path("verdicts", f"{crc32(situation.encode()):08x}")
        self._key = (situation, _code_fingerprint())

    def recall(self) -> str | None:
        """What the last clean run printed, if its verdict still holds."""
        try:
            with open(self._path, "rb") as file:
                key, answers, may_grow, output = marshal.loads(unsealed(file.read()) or b"")
            holds = key == self._key and disk.still_hold(answers, may_grow=may_grow)
        except (OSError, ValueError, EOFError, TypeError):
            return None
        return str(output) if holds else None

    def remember(self, seen: disk.Disk, output: str, *, may_grow: bool) -> None:
        """`may_grow` says that the verdict survives new names in the listings."""
        from contextlib import suppress

        from navguide.core.errors import NavguideError
        from navguide.core.writes import write_atomically

        record: Any = (self._key, seen.answers, may_grow, output)
        data = marshal.dumps(record)
        with suppress(OSError, NavguideError):
            os.makedirs(os.path.dirname(self._path), mode=0o700, exist_ok=True)
            write_atomically(self._path, sealed(data), mode=0o600, durable=False)


def _code_fingerprint() -> list[tuple[str, int, int]]:
    directories = [grammar_directory(), *(os.path.join(PACKAGE, name) for name in _CODE)]
    return [
        (entry.path, entry.stat().st_mtime_ns, entry.stat().st_size)
        for directory in directories
        for entry in os.scandir(directory)
        if entry.is_file()
    ]
