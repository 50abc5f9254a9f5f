"""Finds the grammar files and builds their parsers."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lark import Lark

PACKAGE = os.path.dirname(os.path.dirname(__file__))
_keeps_tables = False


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
    """A `transformer` is pickled with the tables, so its `__reduce__` should give its name."""
    from lark import Lark

    def build() -> Lark:
        return Lark(
            text,
            parser="lalr",
            start=list(starts),
            propagate_positions=positions,
            transformer=transformer,
        )

    text = grammar_text(name)
    if not _keeps_tables:
        return build()
    from navguide.core.parse_tables import cached_parser

    return cached_parser((text, starts, positions, type(transformer)), build)


def keep_tables() -> None:
    """Cache parse tables on disk from now on. A program asks for this; the library never does."""
    global _keeps_tables
    _keeps_tables = True
