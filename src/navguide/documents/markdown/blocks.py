"""A Markdown document as blocks, each of which knows where its text stands."""

import re
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from navguide.core.diagnostics import at
from navguide.core.faults import InputRejected, LimitExceeded
from navguide.core.text import normalized
from navguide.documents.fragments import SourceLine
from navguide.documents.markdown.admonitions import ADMONITION
from navguide.documents.markdown.front_matter import front_matter_length
from navguide.documents.markdown.parser import block_parser

BlockKind = Literal[
    "heading",
    "paragraph",
    "header",
    "cell",
    "fence",
    "code",
    "comment",
    "definition",
    "jsx",
    "module",
]
"""In MDX, "jsx" is lines of tags and expressions, and "module" is imports and exports."""
_KINDS: dict[str, BlockKind] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "th_open": "header",
    "td_open": "cell",
    "fence": "fence",
    "code_block": "code",
    "html_block": "comment",
    "definition": "definition",
    "jsx": "jsx",
    "module": "module",
}
_CONTAINERS = (
    *("blockquote", "list_item", "bullet_list", "ordered_list", "table", "tr"),
    *("footnote_reference", "element", ADMONITION),
)
MAX_LINES = 100_000


class Container(NamedTuple):
    kind: str
    """One of `_CONTAINERS`, "definitions", or the "body" of an admonition."""
    line: int


class Block(NamedTuple):
    kind: BlockKind
    first_line: int
    last_line: int
    lines: tuple[SourceLine, ...]
    """Its content, without the marks of the block and of its containers."""
    text: str
    """Those lines, joined."""
    containers: tuple[Container, ...]
    """Outermost first."""
    level: int = 0
    """Of a heading."""
    language: str = ""
    """Of a fence."""
    label: str = ""
    """Of a definition, as it is written."""


@dataclass(frozen=True, slots=True)
class Markdown:
    lines: list[SourceLine]
    """Every line, less the marks of the quotes that it lies in."""
    blocks: list[Block]
    definitions: dict[str, Any]
    """Link reference definitions, in markdown-it's form."""
    footnotes: set[str]
    """The labels of the footnotes, in the same form: `^NOTE` for `[^note]: …`."""
    is_mdx: bool


def markdown_of(text: str, *, is_mdx: bool = False) -> Markdown:
    """Parse a whole document. Raises InputRejected past the limit."""
    text = normalized(text)
    if text.count("\n") > MAX_LINES:
        raise InputRejected(LimitExceeded(at(MAX_LINES + 1), MAX_LINES, "lines in a document"))
    return read_markdown(text, is_mdx=is_mdx)


def read_markdown(text: str, *, is_mdx: bool = False) -> Markdown:
    """Of normalized text. It raises nothing."""
    source = text.split("\n")
    skipped = front_matter_length(text)
    environment: dict[str, Any] = {}
    body = "\n".join([""] * skipped + source[skipped:])
    tokens = block_parser(is_mdx=is_mdx).parse(body, environment)
    builder = _Builder(source)
    for index, token in enumerate(tokens):
        if (name := token.type.rpartition("_")[0]) in _CONTAINERS:
            builder.pass_container(name, token)
        elif kind := _KINDS.get(token.type):
            content = tokens[index + 1].content if token.nesting else token.content
            builder.add(kind, token, content.removesuffix("\n"))
    definitions = environment.get("references", {})
    return Markdown(builder.lines, builder.blocks, definitions, builder.footnotes, is_mdx)


class _Builder:
    """Makes blocks of markdown-it's tokens, which it gets in order."""

    def __init__(self, source: list[str]) -> None:
        self.lines = [SourceLine(number, 0, line) for number, line in enumerate(source, 1)]
        self.blocks: list[Block] = []
        self.footnotes: set[str] = set()
        self._source = source
        self._containers: tuple[Container, ...] = ()
        self._cell_end = 0

    def pass_container(self, name: str, token: Token) -> None:
        """Enter or leave a container."""
        self._cell_end = 0
        if token.nesting < 0:
            self._containers = self._containers[: -2 if name == ADMONITION else -1]
            return
        start, end = self._map_of(token)
        self._containers = (*self._containers, Container(name, start + 1))
        if name == "blockquote":
            self.lines[start:end] = map(_unquoted, self.lines[start:end])
        elif name == "footnote_reference":
            self.footnotes.add(normalizeReference(f"^{token.meta['label']}"))
        elif name == ADMONITION:
            # The title introduces the body, as a list's item introduces the items below it.
            title = self._line(start, token.info.strip())
            self.blocks.append(
                Block("paragraph", start + 1, start + 1, (title,), title.text, self._containers)
            )
            self._containers = (*self._containers, Container("body", start + 1))

    def add(self, kind: BlockKind, token: Token, content: str) -> None:
        start, end = self._map_of(token)
        locate = self._cell if kind in ("header", "cell") else self._line
        texts = enumerate(content.split("\n") if content else (), start + (kind == "fence"))
        lines = tuple(locate(index, text) for index, text in texts)
        block = Block(
            kind,
            start + 1,
            max(end, start + 1),
            lines,
            "\n".join(line.text for line in lines),
            self._among_definitions(start + 1) if kind == "definition" else self._containers,
            level=int(token.tag[1]) if kind == "heading" else 0,
            language=token.info.strip().partition(" ")[0].lower(),
            label=token.meta.get("label", ""),
        )
        self.blocks.append(block)

    def _map_of(self, token: Token) -> list[int]:
        """The first line and the end, counted from 0. A cell has the line of its row."""
        return token.map or [self._containers[-1].line - 1, 0]

    def _among_definitions(self, line: int) -> tuple[Container, ...]:
        """Definitions on adjacent lines share a container, so one directive covers them all."""
        last = self.blocks[-1] if self.blocks else None
        if last and last.kind == "definition" and last.last_line == line - 1:
            return (*self._containers, last.containers[-1])
        return (*self._containers, Container("definitions", line))

    def _line(self, index: int, text: str) -> SourceLine:
        """markdown-it gives lines and no columns, so the text is sought in its line."""
        line = self._source[index]
        if (offset := line.rfind(text)) < 0:
            text = text.lstrip()  # A tab that a container took part of has become spaces.
            offset = line.rfind(text)
        return SourceLine(index + 1, max(offset, 0), text if offset >= 0 else "")

    def _cell(self, index: int, text: str) -> SourceLine:
        text = text.replace("|", "\\|")
        if (offset := self._source[index].find(text, self._cell_end)) < 0:
            return SourceLine(index + 1, 0, "")
        self._cell_end = offset + len(text)
        return SourceLine(index + 1, offset, text)


def _unquoted(line: SourceLine) -> SourceLine:
    mark = re.match(r"(?:\s*(?:[-*+]|\d+[.)]) )*\s*> ?", line.text)
    return (
        SourceLine(line.number, line.offset + mark.end(), line.text[mark.end() :]) if mark else line
    )
