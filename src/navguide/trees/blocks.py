"""Finds the stretches of a document that may hold a tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from navguide.core.diagnostics import at
from navguide.core.faults import InputRejected, LimitExceeded
from navguide.markdown.fences import fences
from navguide.trees.path_heuristics import looks_like_path
from navguide.trees.rows import Row, read_row

MAX_LINES = 100_000

Notation = Literal["drawn", "indented", "bullets"]

_DIRECTIVE = re.compile(
    r"<!--\s*navguide:?\s+(?:(?P<off>off|ignore|skip)|base\s*[=:]\s*(?P<base>\S.*?))\s*-->\s*"
)
_BRANCH = re.compile(r"[├└┣┗╠╚╰]|[|`+\\](?:--|__|-\s)")
_BULLET = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s")
_PATH_SIGN = re.compile(r"\w/|\w\.[A-Za-z]")
_GUIDE_MARKER = re.compile(r"\s*<(/?)agentic-navigation-guide[^>]*>\s*", re.IGNORECASE)
_PLAIN_FENCES = {"", "text", "txt", "plain", "plaintext", "tree", "none", "markdown", "md"}
_SHELL_FENCES = {"bash", "sh", "shell", "console", "zsh"}


@dataclass(frozen=True, slots=True)
class TreeBlock:
    notation: Notation
    rows: tuple[Row, ...]
    introduction: str
    """The heading and the last lines of prose before it."""
    is_off: bool
    base: str | None


def find_blocks(text: str) -> Iterator[TreeBlock]:
    """In normalized text. Raises Refusal past the limit."""
    if text.count("\n") > MAX_LINES:
        raise InputRejected(LimitExceeded(at(MAX_LINES + 1), MAX_LINES, "lines in a document"))
    heading = prose = ""
    directive = None
    for first, lines, language in _stretches(text):
        if language is None and (found := _DIRECTIVE.fullmatch(lines[0].strip()[:500])):
            directive = found
            continue
        if language is None and lines[0].startswith("#"):
            heading, prose = lines[0], ""
            continue
        notation, rows = _read(first, lines, language)
        if notation:
            base = directive["base"].strip("\"'") if directive and directive["base"] else None
            is_off = bool(directive and directive["off"])
            yield TreeBlock(notation, rows, f"{heading}\n{prose}", is_off, base)
        if not lines[0].lstrip().startswith("<"):
            directive = None
        prose = " ".join(lines[-2:]) if language is None and not notation else ""


def _stretches(text: str) -> Iterator[tuple[int, list[str], str | None]]:
    """Each fence's content with its language, and each paragraph, list, heading and directive."""
    position, number = 0, 1
    for start, end in [*fences(text), (len(text), len(text))]:
        outside = text[position:start].split("\n")
        yield from _paragraphs(number, outside)
        number += len(outside) - 1
        opener, *inside = text[start:end].split("\n")
        if inside and not any(map(_GUIDE_MARKER.fullmatch, inside)):
            language = re.sub(r"^.*?[`~]+\s*", "", opener, count=1).partition(" ")[0].lower()
            closed = inside[-1].strip().startswith(("```", "~~~"))
            if content := inside[: len(inside) - closed]:
                yield number + 1, content, language
        number += len(inside)
        position = end


def _paragraphs(first: int, lines: list[str]) -> Iterator[tuple[int, list[str], None]]:
    stretches: list[tuple[int, list[str], None]] = []
    kind, in_guide, after_gap = "", False, False
    for number, line in enumerate(lines, first):
        if marker := _GUIDE_MARKER.fullmatch(line):  # A guide's block is for `verify`.
            in_guide, kind = not marker[1], ""
        elif line.strip() and not in_guide and not _continues(kind, line, after_gap):
            kind = _kind_of(line)
            stretches.append((number, [line], None))
        elif kind:
            stretches[-1][1].append(line)
        after_gap = not line.strip()
    return iter(stretches)


def _kind_of(line: str) -> str:
    if re.match(r"#+\s|\s*<!--", line):
        return "alone"
    return "list" if _BULLET.match(line) else "indented" if line[0].isspace() else "text"


def _continues(kind: str, line: str, after_gap: bool) -> bool:
    """Lists and indented blocks go on across empty lines; plain text does not."""
    new = _kind_of(line)
    if kind == "text":
        return new in ("text", "indented") and not after_gap
    return new != "alone" and (new == kind or (kind, new) == ("list", "indented"))


def _read(
    first: int, lines: list[str], language: str | None
) -> tuple[Notation | None, tuple[Row, ...]]:
    is_drawn = any(map(_BRANCH.search, lines))
    is_plain = language is None or language in _PLAIN_FENCES | _SHELL_FENCES
    # Most of a document is prose or code, which is not worth parsing.
    if not is_drawn and not (is_plain and any(map(_PATH_SIGN.search, lines))):
        return None, ()
    if is_drawn:  # In a table each row of the drawing is a code span.
        lines = [re.sub(r"^(\| *)`([^`]+)`", r"\1 \2 ", line) for line in lines]
    rows = tuple(read_row(line, number) for number, line in enumerate(lines, first) if line.strip())
    named = [row for row in rows if row.names]
    branches = [
        row for row in named if row.lead == "branch" and re.search(r"\w", row.names[0].text)
    ]
    if branches:
        is_tree = sum(" " not in row.names[0].text for row in branches) * 2 >= len(branches)
        return ("drawn" if is_tree and len(named) > 1 else None), rows
    paths = [row for row in named if looks_like_path(row.names[0].text.partition(" ")[0])]
    if len(paths) < 2 or not is_plain:
        return None, ()
    if language is None and rows[0].lead == "bullet":
        return "bullets", rows
    is_nested = len({row.column for row in paths}) > 1
    if len(paths) * 2 < len(named) or (language is None and not is_nested and not rows[0].column):
        return None, ()
    return "indented", rows
