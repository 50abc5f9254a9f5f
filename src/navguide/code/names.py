"""What one source file does with a name: declares it, imports it, or only mentions it."""

import hashlib
import os
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple, TypeVar

from navguide.code.languages import can_outline, language_of
from navguide.code.outline import Comment, Outline
from navguide.core import memo

_KEYWORDS = (
    "class|struct|enum|interface|trait|protocol|actor|record|object|module|type|typealias"
    "|def|defp|defn|defmodule|fn|fun|func|function|sub|const|let|var|val|static"
)
_DECLARATION = re.compile(rf"(?m)^[ \t]*(?:[\w@()]+ +){{0,5}}?\(?(?:{_KEYWORDS}) +(?P<name>\w+)")
_COMMENT_SIGN = re.compile(r"#|//|/\*|--|<!--|^\s*[*;]")
_IMPORT = re.compile(
    r"(?m)^[ \t]*(?:(?:pub )?(?:import|use|using|from|require)\b"
    r"[^;\n({]*(?:[({][^)}]*[)}])?|.*require\().*"
)
Value = TypeVar("Value")
_MAX_BODY_LINES = 200
_has_parsers = cache(can_outline)


class Definition(NamedTuple):
    name: str
    owner: str
    """The type that it is a member of, if that is known."""
    body: str
    """Its text, less its own name and its layout."""


def stands_in_code(path: str, text: str, name: str) -> bool:
    """Whether it stands outside comments. Without the `[code]` extra, whether it stands at all."""
    return next(offsets_in_code(path, text, name), None) is not None


def offsets_in_code(path: str, text: str, name: str) -> Iterator[int]:
    comments = None
    for found in re.finditer(rf"{re.escape(name)}(?!\w)", text):
        if re.match(r"\w", text[(at := found.start()) - 1 : at]):
            continue
        if _has_parsers() and not _is_plain_code(text, at):
            comments = comments or _memoized(
                lambda: [(0, 0), *map(tuple, _comments(path, text))], "comments", path, text
            )
            if at < comments[bisect_right(comments, (at, len(text))) - 1][1]:
                continue
        yield at


def _is_plain_code(text: str, offset: int) -> bool:
    """A quick test that spares most files the parser."""
    line = text[max(text.rfind("\n", 0, offset) + 1, offset - 300) : offset]
    in_block = text.rfind("/*", 0, offset) > text.rfind("*/", 0, offset)
    return not in_block and not _COMMENT_SIGN.search(line)


def imports(text: str, name: str) -> bool:
    return any(re.search(rf"\b{re.escape(name)}\b", each[0]) for each in _IMPORT.finditer(text))


@lru_cache(maxsize=64)
def definitions(path: str, text: str) -> list[Definition]:
    """What the file declares outside its functions, by its outline or else by common keywords."""
    stored = _memoized(
        lambda: list(map(tuple, _definitions(path, text))), "definitions", path, text
    )
    return [Definition(*each) for each in stored]


def _memoized(compute: Callable[[], Value], kind: str, path: str, text: str) -> Value:
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
    return memo.memoized(compute, kind, os.path.basename(path), digest, _has_parsers())


def _definitions(path: str, text: str) -> list[Definition]:
    lines = text.split("\n")
    found = []
    if (outline := _outline(path, text)) is not None:
        for each in outline.declarations:
            if each.visibility != "local":
                owner = each.name.split(".")[-2:-1]
                body = lines[each.line - 1 : each.end_line]
                found.append(_definition(each.own_name, "".join(owner), body))
        return found
    number = position = 0
    for match in _DECLARATION.finditer(text):
        number += text.count("\n", position, position := match.start())
        depth = len(lines[number]) - len(lines[number].lstrip())
        below = lines[number + 1 : number + _MAX_BODY_LINES]
        inner = takewhile(lambda line, at=depth: not line[: at + 1].strip(), below)  # type: ignore[misc]
        found.append(_definition(match["name"], "", [lines[number], *inner]))
    return found


def _definition(name: str, owner: str, lines: list[str]) -> Definition:
    body = " ".join(" ".join(lines[:_MAX_BODY_LINES]).split())
    return Definition(name, owner, body.replace(name, "\0"))


def is_named_after(path: str, name: str) -> bool:
    return os.path.basename(path).partition(".")[0] == name


@lru_cache(maxsize=64)
def _outline(path: str, text: str) -> Outline | None:
    if not _has_parsers() or (language := language_of(path)) is None:
        return None
    from navguide.code.extraction import outline

    return outline(text, language)


def _comments(path: str, text: str) -> tuple[Comment, ...]:
    if (outline := _outline(path, text)) is not None:
        return outline.comments
    from navguide.code.comments import comments_and_strings

    return tuple(comments_and_strings(path, text)[0])
