"""Writes a path so that the parser reads that very path back."""

import re

from navguide.core.faults import InputRejected
from navguide.guide.syntax.path_rules import CONTROLS

NOTHING_HERE = "- ... # nothing here yet"

_OBVIOUSLY_BARE = re.compile(r"[\w.+@-]*[\w+@-]")
_UNWRITABLE = re.compile(f"[{CONTROLS}\ud800-\udfff]")


def can_spell(path: str) -> bool:
    """No quoting can hold a control character, or bytes that are not UTF-8."""
    return not _UNWRITABLE.search(path)


def spell(path: str, *, directory: bool = False) -> str:
    """The path as an item, in quotes only if it needs them."""
    slash = "/" if directory else ""
    if _OBVIOUSLY_BARE.fullmatch(path) or _reads_back(path, slash):
        return path + slash
    return quoted(path) + slash


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _reads_back(path: str, slash: str) -> bool:
    from navguide.guide.syntax.lines import read_line  # Most dumps never need the parser.

    try:
        item = read_line(f"- {path}{slash}", 1).item
    except InputRejected:
        return False
    return getattr(item, "path", None) == path
