"""Parse trees from `guide.lark`, for the work that needs tokens and not the model."""

from functools import cache

from lark import Lark, ParseTree, Token, Tree, UnexpectedInput

from navguide.core.grammar import build_parser

Node = Token | Tree[Token]


@cache
def line_parser() -> Lark:
    return build_parser("guide.lark", "line", "marker")


@cache
def block_parser() -> Lark:
    return build_parser("guide.lark", "start", positions=True)


def line_tree(text: str) -> ParseTree:
    """Every line has a tree: the grammar makes nodes of faults."""
    return line_parser().parse(text, start="line")


def marker_tree(text: str) -> ParseTree | None:
    try:
        return line_parser().parse(text, start="marker")
    except UnexpectedInput:
        return None


def kind_of(node: Node) -> str:
    """A token's terminal or a tree's rule."""
    return node.type if isinstance(node, Token) else node.data


def columns(first: Node, last: Node) -> tuple[int, int]:
    """From the first character of one node to just past the last of another."""
    while isinstance(first, Tree):
        first = first.children[0]
    while isinstance(last, Tree):
        last = last.children[-1]
    return first.column or 1, last.end_column or 1
