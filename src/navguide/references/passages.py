"""Gives each block of a document what leads up to it: headings, parent items and directives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from navguide.markdown.blocks import Block, Container, Markdown
from navguide.markdown.directives import Directive, directive_in
from navguide.markdown.inline import Inline
from navguide.references.hedges import last_sentence

GUIDE_MARKER = re.compile(r"\s*<(/?)agentic-navigation-guide[^>]*>\s*", re.IGNORECASE)
# A code span such as `--flag` is no branch.
_BRANCH = re.compile(r"[\s│┃|`]*(?:[├└┣┗╠╚╰]|[|+\\]--|`(?![^`]*[^\s`]`(?!\w))--)")
_DIRECTORY = re.compile(r"(?<![\w/.:@~-])[\w.-]{0,80}(?:/[\w.@-]{0,80}){1,12}|(?<=`)[\w.-]+(?=`)")
_CD = re.compile(r"(?m)(?:^|[\s(`])cd +([\w./-]+)")
_MAX_DIRECTORIES = 6


@dataclass
class Passage:
    block: Block
    markdown: Markdown
    directories: tuple[str, ...]
    """Outermost first."""
    lead_in: str
    is_off: bool
    skipped_lines: set[int]
    """Those of guides and drawn trees, which have checkers of their own."""

    @cached_property
    def inline(self) -> Inline:
        return Inline(self.block, self.markdown)

    @cached_property
    def prose(self) -> str:
        """The block's text, with code, addresses, tags and comments blanked out in place."""
        text = list(self.inline.source)
        for piece in self.inline.pieces:
            start = piece.start
            if piece.kind in ("link", "image"):
                start = max(start, self.inline.source.rfind("](", start, piece.end))
            text[start : piece.end] = "\0" * (piece.end - start)
        return "".join(text)


def directories_in(text: str) -> tuple[str, ...]:
    """What may name a directory. The files decide later."""
    return tuple(_DIRECTORY.findall(text[-400:])[-2:])


def passages(markdown: Markdown) -> Iterator[Passage]:
    skipped = _lines_of_others(markdown)
    headings: list[Block] = []
    # The last paragraph in each item or quote, and at the top level, since the last heading.
    leaders: dict[tuple[Container, ...], Passage] = {}
    columns: list[str] = []
    row: list[str] = []
    entered: tuple[str, ...] = ()
    pending: list[Directive] = []
    directives: dict[tuple[Container, ...], list[Directive]] = {}
    previous: Block | None = None
    for block in markdown.blocks:
        if block.kind == "comment":
            pending += filter(None, [directive_in(block.text)])
            previous = block if pending else previous
            continue
        if block.kind == "heading":
            headings = [each for each in headings if each.level < block.level]
            leaders, entered = {}, ()
        if previous is None or block.containers != previous.containers:
            row = []
            columns = [] if block.kind == "header" else columns
        own = _governed(block, previous) if pending else None
        if own is not None and own[-1:] and own[-1].line == block.first_line:
            directives[own], pending = pending, []
        outer = [block.containers[:depth] for depth in range(len(block.containers) + 1)]
        steering = [*(each for key in outer for each in directives.get(key, ())), *pending]
        leading = [leaders[key] for key in outer if key in leaders]
        if block.kind == "paragraph" and block.containers in leaders:
            leading.pop()
        above = [
            *(each.text for each in headings),
            *(each.block.text for each in leading),
            *row[:2],
        ]
        named = [
            *(found for text in above for found in directories_in(text)),
            *entered,
            *(f"/{each.value}/" for each in steering if each.kind == "base"),
        ]
        lead_in = [
            *(each.text[:100] for each in headings[-1:]),
            *(last_sentence(each.prose) for each in leading[-1:]),
            *(columns[len(row) : len(row) + 1] if block.kind == "cell" else ()),
        ]
        is_off = any(each.kind == "off" for each in steering)
        directories = tuple(named[-_MAX_DIRECTORIES:])
        passage = Passage(block, markdown, directories, ". ".join(lead_in), is_off, skipped)
        yield passage
        if block.kind == "heading":
            headings.append(block)
        elif block.kind == "paragraph":
            leaders[block.containers] = passage
        elif block.kind in ("header", "cell"):
            (columns if block.kind == "header" else row).append(block.text)
        entered = (*entered, *_CD.findall(block.text))[-2:]
        pending, previous = [], block


def _governed(block: Block, comment: Block | None) -> tuple[Container, ...]:
    """A directive before a list, table or quote holds for all of it."""
    shared = comment.containers if comment else ()
    depth = sum(ours == theirs for ours, theirs in zip(block.containers, shared, strict=False))
    return block.containers[: depth + 1]


def _lines_of_others(markdown: Markdown) -> set[int]:
    lines = {line.number for line in markdown.lines if _BRANCH.match(line.text[:200])}
    opened = None
    for line in markdown.lines:
        if marker := GUIDE_MARKER.fullmatch(line.text):
            lines.update(range(opened, line.number) if marker[1] and opened else ())
            opened = None if marker[1] else line.number
    return lines
