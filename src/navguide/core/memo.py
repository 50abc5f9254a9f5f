"""Results that depend only on their key and on our code, kept in the user's cache."""

import hashlib
import marshal
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from navguide.core.caches import cache_path, sealed, unsealed
from navguide.core.errors import NavguideError
from navguide.core.grammar import PACKAGE, grammar_directory
from navguide.core.writes import write_atomically

Value = TypeVar("Value")


@cache
def code_version() -> str:
    """Changes with any of our code or grammars."""
    digest = hashlib.sha256()
    for top in (PACKAGE, grammar_directory()):
        for home, directories, names in os.walk(top):
            directories[:] = sorted({*directories} - {"__pycache__", "editors", "tree-sitter"})
            for name in sorted(names):
                with open(os.path.join(home, name), "rb") as file:
                    digest.update(file.read())
    return digest.hexdigest()


def load(*key: object) -> Any:
    """None if nothing is stored, or if it is damaged or was made by other code."""
    with suppress(OSError, ValueError, EOFError, TypeError):
        version, value = marshal.loads(unsealed(Path(_path(key)).read_bytes()) or b"")
        return value if version == code_version() else None
    return None


def save(value: Any, *key: object) -> None:
    """The value is of built-in types. A cache that cannot be written only costs time."""
    with suppress(OSError, NavguideError):
        os.makedirs(os.path.dirname(path := _path(key)), mode=0o700, exist_ok=True)
        data = sealed(marshal.dumps((code_version(), value)))
        write_atomically(path, data, mode=0o600, durable=False)


def memoized(compute: Callable[[], Value], *key: object) -> Value:
    if (value := load(*key)) is None:
        save(value := compute(), *key)
    return cast(Value, value)


def _path(key: tuple[object, ...]) -> str:
    name = hashlib.sha256(ascii(key).encode()).hexdigest()
    return cache_path("memo", name[:2], name[2:32])
