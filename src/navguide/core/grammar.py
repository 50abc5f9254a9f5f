"""Finds the grammar files and builds their parsers."""

from __future__ import annotations

import os

from navguide.core.errors import UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lark import Lark

PACKAGE = os.path.dirname(os.path.dirname(__file__))
_IN_SUBDIRECTORIES = {"guide.tmLanguage.json": "editors/vscode"}
_keeps_tables = False


def grammar_directory() -> str:
    """Inside the package in a wheel; in a checkout, the files that are being edited."""
    packaged = os.path.join(PACKAGE, "grammar")
    return packaged if os.path.isdir(packaged) else os.path.join(PACKAGE, "..", "..", "grammar")


def grammar_text(name: str = "guide.lark") -> str:
    """The text of one of our grammars or schemas, such as `guide.lark` or `guide.peg`."""
    directory = grammar_directory()
    files = (file for file in os.listdir(directory) if file.endswith((".lark", ".peg", ".json")))
    names = sorted([*files, *_IN_SUBDIRECTORIES])
    if name not in names:
        raise UsageError(f"there is no grammar '{name}'; the names are {', '.join(names)}")
    path = os.path.join(directory, _IN_SUBDIRECTORIES.get(name, ""), name)
    with open(path, encoding="utf-8") as file:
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
