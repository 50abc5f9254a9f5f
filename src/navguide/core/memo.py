"""Results that depend only on their key and on our code, kept in the user's cache."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from navguide.core.caches import cache_path, load_record, save_record
from navguide.core.grammar import PACKAGE, grammar_directory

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
    version, value = load_record(_path(key)) or (None, None)
    return value if version == code_version() else None


def save(value: Any, *key: object) -> None:
    """The value is of built-in types. A cache that cannot be written only costs time."""
    save_record(_path(key), (code_version(), value))


def memoized(compute: Callable[[], Value], *key: object) -> Value:
    if (value := load(*key)) is None:
        save(value := compute(), *key)
    return cast(Value, value)


def _path(key: tuple[object, ...]) -> str:
    name = hashlib.sha256(ascii(key).encode()).hexdigest()
    return cache_path("memo", name[:2], name[2:32])
