"""Reads one line of the block by itself, knowing nothing of its neighbours."""

from typing import NamedTuple

from lark import Tree

from navguide.core.diagnostics import Diagnostic, Span
from navguide.core.text import BLANKS
from navguide.guide.faults import BadPath, BlankLine, NotAListItem
from navguide.guide.faults.lines import PathProblem
from navguide.guide.model import Item
from navguide.guide.syntax.grammar import line_tree
from navguide.guide.syntax.items import read_item


class ParsedLine(NamedTuple):
    """What one line says: an item or a fault, never both."""

    indent: str
    has_bullet: bool
    item: Item | None
    fault: Diagnostic | None
    comment: str | None


def read_line(text: str, number: int) -> ParsedLine:
    indent = ""
    has_bullet = False
    pieces = remark = comment = None
    for node in line_tree(text).children:
        if isinstance(node, Tree):
            pieces = node.children
        elif node.type == "BULLET":
            has_bullet = True
        elif node.type == "INDENT":
            indent = node.value
        elif node.type == "COMMENT":
            comment = node.partition("#")[2].strip(BLANKS) or None
        elif node.type == "FOREIGN_COMMENT":
            remark = node
    if pieces:
        found = read_item(pieces, remark, number)
    else:
        found = _fault_of_line_without_path(text, indent, has_bullet, number)
    if isinstance(found, Item):
        return ParsedLine(indent, has_bullet, found, None, comment)
    return ParsedLine(indent, has_bullet, None, found, comment)


def _fault_of_line_without_path(text: str, indent: str, has_bullet: bool, line: int) -> Diagnostic:
    if text == indent:
        return BlankLine(Span(line, 1, len(text) + 1))
    span = Span(line, len(indent) + 1, len(text.rstrip(BLANKS)) + 1)
    return BadPath(span, PathProblem.EMPTY) if has_bullet else NotAListItem(span)
