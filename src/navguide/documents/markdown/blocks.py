"""A Markdown document as blocks, each of which knows where its text stands.

This is CommonMark with tables and front matter, read the way an agent reads it: Markdown inside an
HTML tag such as `<details>` counts, and an HTML comment does not.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token

from navguide.core.diagnostics import at
from navguide.core.faults import InputRejected, LimitExceeded
from navguide.core.text import normalized
from navguide.documents.fragments import SourceLine
from navguide.documents.markdown.front_matter import front_matter_length

BlockKind = Literal["heading", "paragraph", "header", "cell", "fence", "code", "comment"]
_KINDS: dict[str, BlockKind] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "th_open": "header",
    "td_open": "cell",
    "fence": "fence",
    "code_block": "code",
    "html_block": "comment",
}
_CONTAINERS = ("blockquote", "list_item", "bullet_list", "ordered_list", "table", "tr")
_MAX_NESTING = 60
MAX_LINES = 100_000


class Container(NamedTuple):
    kind: str
    """One of `_CONTAINERS`."""
    line: int


@dataclass(frozen=True, slots=True)
class Block:
    kind: BlockKind
    first_line: int
    last_line: int
    lines: tuple[SourceLine, ...]
    """Its content, without the marks of the block and of its containers."""
    containers: tuple[Container, ...]
    """Outermost first."""
    level: int = 0
    """Of a heading."""
    language: str = ""
    """Of a fence."""

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


@dataclass(frozen=True, slots=True)
class Markdown:
    lines: list[SourceLine]
    """Every line, less the marks of the quotes that it lies in."""
    blocks: list[Block]
    definitions: dict[str, Any]
    """Link reference definitions, in markdown-it's form."""


def markdown_of(text: str) -> Markdown:
    """Parse a whole document. Raises InputRejected past the limit."""
    text = normalized(text)
    if text.count("\n") > MAX_LINES:
        raise InputRejected(LimitExceeded(at(MAX_LINES + 1), MAX_LINES, "lines in a document"))
    return read_markdown(text)


def read_markdown(text: str) -> Markdown:
    """Of normalized text. It raises nothing."""
    source = text.split("\n")
    skipped = front_matter_length(text)
    environment: dict[str, Any] = {}
    tokens = _parser().parse("\n".join([""] * skipped + source[skipped:]), environment)
    lines = [SourceLine(number, 0, line) for number, line in enumerate(source, 1)]
    blocks = []
    containers: tuple[Container, ...] = ()
    cell_end = 0
    for index, token in enumerate(tokens):
        name = token.type.rpartition("_")[0]
        start, end = token.map or (containers[-1].line - 1 if containers else 0, 0)
        if name in _CONTAINERS:
            containers = (
                (*containers, Container(name, start + 1)) if token.nesting > 0 else containers[:-1]
            )
            cell_end = 0
            if token.type == "blockquote_open":
                lines[start:end] = map(_unquoted, lines[start:end])
        elif kind := _KINDS.get(token.type):
            content = (
                tokens[index + 1].content if token.nesting else token.content.removesuffix("\n")
            )
            own = tuple(_located(content, source, start + (kind == "fence"), cell_end, token))
            if kind in ("header", "cell") and own:
                cell_end = own[0].offset + len(own[0].text)
            level = int(token.tag[1]) if kind == "heading" else 0
            language = token.info.strip().partition(" ")[0].lower()
            blocks.append(
                Block(kind, start + 1, max(end, start + 1), own, containers, level, language)
            )
    return Markdown(lines, blocks, environment.get("references", {}))


def _located(
    content: str, source: list[str], start: int, after: int, token: Token
) -> Iterator[SourceLine]:
    """markdown-it gives lines and no columns, so each line's content is sought in its source."""
    for index, text in enumerate(content.split("\n") if content else (), start):
        line = source[index]
        if token.tag in ("th", "td"):
            text = text.replace("|", "\\|")
            offset = line.find(text, after)
        else:
            # A tab that a container took part of has become spaces.
            text = text if line.rfind(text) >= 0 else text.lstrip()
            offset = line.rfind(text)
        yield SourceLine(index + 1, max(offset, 0), text if offset >= 0 else "")


def _unquoted(line: SourceLine) -> SourceLine:
    mark = re.match(r"(?:\s*(?:[-*+]|\d+[.)]) )*\s*> ?", line.text)
    return (
        SourceLine(line.number, line.offset + mark.end(), line.text[mark.end() :]) if mark else line
    )


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable("table")
    parser.block.ruler.at("html_block", _comment, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.core.ruler.disable(["inline", "text_join"])  # `inline.py` reads what is asked for.
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    is_comment = state.src.startswith("<!--", state.bMarks[start] + state.tShift[start])
    return is_comment and html_block(state, start, end, silent)
