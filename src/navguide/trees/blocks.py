"""Finds the stretches of a document that may hold a tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from navguide.markdown.blocks import Markdown, SourceLine
from navguide.markdown.directives import directive_in, is_turned_off
from navguide.references.passages import GUIDE_MARKER
from navguide.references.path_heuristics import looks_like_path
from navguide.trees.rows import Row, read_row

Notation = Literal["drawn", "indented", "bullets"]

_BRANCH = re.compile(r"[├└┣┗╠╚╰]|[|`+\\](?:--|__|-\s)")
_BULLET = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s")
_PATH_SIGN = re.compile(r"\w/|\w\.[A-Za-z]")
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

    @property
    def is_table(self) -> bool:
        return all(row.text.strip()[:1] == row.text.strip()[-1:] == "|" for row in self.rows)

    @property
    def is_prose(self) -> bool:
        """A list or a plain table, whose rows are sentences that only read as a tree."""
        return self.notation == "bullets" or (self.is_table and self.notation != "drawn")


def find_blocks(markdown: Markdown) -> Iterator[TreeBlock]:
    heading = prose = ""
    directive = None
    is_all_off = is_turned_off(markdown)
    headers = {block.first_line for block in markdown.blocks if block.kind == "header"}
    for lines, language in _stretches(markdown):
        first = lines[0].text
        if language is None and (found := directive_in(first)):
            directive = found if found.kind in ("off", "base") else directive
            continue
        if language is None and first.startswith("#"):
            heading, prose = first, ""
            continue
        notation, rows = _read(
            [e for e in lines if headers.isdisjoint((e.number, e.number - 1))], language
        )
        if notation:
            base = directive.value if directive and directive.kind == "base" else None
            is_off = is_all_off or bool(directive and directive.kind == "off")
            yield TreeBlock(notation, rows, f"{heading}\n{prose}", is_off, base)
        if not first.lstrip().startswith("<"):
            directive = None
        prose = " ".join(e.text for e in lines[-2:]) if language is None and not notation else ""


def _stretches(markdown: Markdown) -> Iterator[tuple[list[SourceLine], str | None]]:
    """Each fence's content with its language, and each paragraph, list, heading and comment."""
    position = 0
    for block in markdown.blocks:
        if block.kind in ("fence", "comment"):
            yield from _paragraphs(markdown.lines[position : block.first_line - 1])
            position = block.last_line
            inside = markdown.lines[block.first_line : block.first_line + len(block.lines)]
            if block.kind == "comment":
                yield list(block.lines[:1]), None
            elif inside and not any(GUIDE_MARKER.fullmatch(line.text) for line in inside):
                yield inside, block.language
    yield from _paragraphs(markdown.lines[position:])


def _paragraphs(lines: list[SourceLine]) -> Iterator[tuple[list[SourceLine], None]]:
    """Markdown's own blocks would cut an unfenced drawing up by its indentation and bullets."""
    stretches: list[tuple[list[SourceLine], None]] = []
    kind, in_guide, after_gap = "", False, False
    for line in lines:
        if marker := GUIDE_MARKER.fullmatch(line.text):  # A guide's block is for `verify`.
            in_guide, kind = not marker[1], ""
        elif line.text.strip() and not in_guide and not _continues(kind, line.text, after_gap):
            kind = _kind_of(line.text)
            stretches.append(([line], None))
        elif kind:
            stretches[-1][0].append(line)
        after_gap = not line.text.strip()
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


def _read(lines: list[SourceLine], language: str | None) -> tuple[Notation | None, tuple[Row, ...]]:
    is_drawn = any(_BRANCH.search(line.text) for line in lines)
    is_plain = language is None or language in _PLAIN_FENCES | _SHELL_FENCES
    # Most of a document is prose or code, which is not worth parsing.
    if not is_drawn and not (is_plain and any(_PATH_SIGN.search(line.text) for line in lines)):
        return None, ()
    read = read_drawn_row if is_drawn else read_row
    rows = tuple(read(line) for line in lines if line.text.strip())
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


def read_drawn_row(line: SourceLine) -> Row:
    """In a table each row of the drawing is a code span. It is kept as written, to be redrawn."""
    bare = re.sub(r"^(\| *)`([^`]+)`(?= *\|)", r"\1 \2 ", line.text)
    return replace(read_row(line._replace(text=bare)), text=line.text)
