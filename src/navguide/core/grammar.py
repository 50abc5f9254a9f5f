"""Finds the grammar files and builds their parsers."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lark import Lark

PACKAGE = os.path.dirname(os.path.dirname(__file__))


def grammar_directory() -> str:
    """Inside the package in a wheel; in a checkout, the files that are being edited."""
    packaged = os.path.join(PACKAGE, "grammar")
    return packaged if os.path.isdir(packaged) else os.path.join(PACKAGE, "..", "..", "grammar")


def grammar_text(name: str = "guide.lark") -> str:
    """The text of one of our grammars, such as `guide.lark` or `guide.peg`."""
    with open(os.path.join(grammar_directory(), name), encoding="utf-8") as file:
        return file.read()


def build_parser(
    name: str, *starts: str, positions: bool = False, transformer: object = None
) -> Lark:
    from lark import Lark

    # Never `cache=True`: Lark would unpickle a temporary file whose name anyone can guess.
    return Lark(
        grammar_text(name),
        parser="lalr",
        start=list(starts),
        propagate_positions=positions,
        transformer=transformer,
    )
