"""From a document's text to a guide and its syntax faults."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from lark import ParseTree, TextSlice

from navguide.core.diagnostics import Diagnostic, in_line_order
from navguide.core.faults import InputRejected
from navguide.core.text import BYTE_ORDER_MARK, decode, normalized
from navguide.guide.faults import EmptyGuide, IgnoredGuide
from navguide.guide.model import Guide
from navguide.guide.syntax import limits
from navguide.guide.syntax.block import GuideBlock, Marker, find_block
from navguide.guide.syntax.grammar import block_parser
from navguide.guide.syntax.lines import ParsedLine, read_lines
from navguide.guide.syntax.nesting import Nesting

Reader = Callable[[Sequence[str], int], Iterable[ParsedLine]]


class Parsed(NamedTuple):
    guide: Guide
    diagnostics: tuple[Diagnostic, ...]


def parse(source: str | bytes) -> Parsed:
    """A document's guide and every syntax fault in it. No text makes this raise."""
    return parse_with(read_lines, source)


def parse_with(read: Reader, source: str | bytes, earlier: Guide | None = None) -> Parsed:
    """No line depends on another, so an editor can bring a reader that remembers them."""
    try:
        text = normalized(text_of(source))
        return _parse_block(read, text, find_block(text), Nesting(earlier.lines if earlier else ()))
    except InputRejected as rejection:
        return Parsed(Guide(), (rejection.diagnostic,))


def parse_tree(source: str) -> ParseTree | None:
    """The Lark tree of the block, markers included, with positions in the whole document.

    Bad lines are part of the tree. None if the markers are faulty or a limit is exceeded.
    """
    guide = parse(source).guide
    if not (guide.opener and guide.closer) or find_block(normalized(source)).faults:
        return None
    text = re.sub(r"\r(?!\n)", "\n", source)  # Lark counts lines by LF alone.
    starts = [int(text.startswith(BYTE_ORDER_MARK)), *(m.end() for m in re.finditer("\n", text))]
    starts.append(len(text))
    block = TextSlice(text, starts[guide.opener.line - 1], starts[guide.closer.line])
    return block_parser().parse(block)


def text_of(source: str | bytes) -> str:
    """Raises InputRejected for what is too large or not UTF-8."""
    limits.FILE_BYTES.enforce(len(source))
    if isinstance(source, bytes):
        return decode(source)
    limits.FILE_BYTES.enforce(len(source.encode(errors="replace")))
    return source


def _parse_block(read: Reader, text: str, block: GuideBlock, nesting: Nesting) -> Parsed:
    opener, closer, faults = block.opener, block.closer, dict(block.faults)
    if opener is None:
        return Parsed(Guide(), in_line_order(faults.values()))
    if opener.ignores:
        faults.setdefault(opener.span.line, IgnoredGuide(opener.span))
    else:
        first = opener.span.line + 1
        lines = limits.split_within_limits(_body(text, opener, closer), first)
        for number, line, parsed in zip(count(first), lines, read(lines, first)):
            nesting.add(number, line, parsed)
        if not lines:
            faults.setdefault(opener.span.line, EmptyGuide(opener.span))
    if closer:  # Without a closing marker, we cannot tell which lines were meant as items.
        faults = {fault.span.line: fault for fault in nesting.faults if fault.span} | faults
    guide = Guide(
        tuple(nesting.lines), opener.span, closer.span if closer else None, opener.ignores
    )
    return Parsed(guide, in_line_order(faults.values()))


def _body(text: str, opener: Marker, closer: Marker | None) -> str:
    if closer:
        return text[opener.end + 1 : closer.start]
    paragraph = text[opener.end :].partition("\n\n")[0].strip("\n")
    return f"{paragraph}\n" if paragraph else ""
