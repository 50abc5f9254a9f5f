"""Edits a JSON settings file and keeps its other members, their order and its indentation."""

import copy
import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from navguide.core.text import line_end_of

Member = TypeVar("Member", dict[str, Any], list[Any])


def revised_json(text: str, revise: Callable[[dict[str, Any]], None]) -> str:
    original = json.loads(text if text.strip() else "{}", object_pairs_hook=_without_duplicates)
    if not isinstance(original, dict):
        raise ValueError("expected a JSON object")
    settings = copy.deepcopy(original)
    revise(settings)
    if settings == original:
        return text
    if not settings:
        return ""
    indent = re.search(r'^([ \t]+)"', text, re.MULTILINE)
    written = json.dumps(
        settings, indent=indent[1] if indent else 2, ensure_ascii=False, allow_nan=False
    )
    final = "" if text.endswith("}") else "\n"
    # Half of a surrogate pair goes back to being an escape.
    return (
        (written + final)
        .encode(errors="backslashreplace")
        .decode()
        .replace("\n", line_end_of(text))
    )


def member(container: dict[str, Any], key: str, kind: type[Member]) -> Member:
    """The object or list under a key; a new one, not yet attached, if there is none."""
    value = container.get(key, kind())
    if not isinstance(value, kind):
        raise ValueError(f"expected '{key}' to be {'a list' if kind is list else 'an object'}")
    return value


def set_or_drop(container: dict[str, Any], key: str, value: object) -> None:
    if value:
        container[key] = value
    else:
        container.pop(key, None)


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise ValueError(f"the key '{key}' stands twice, and one would be lost")
        members[key] = value
    return members
