"""What a path may be once its quotes, escapes and choice list are resolved."""

import re

from navguide.guide.faults.lines import PathProblem

ELLIPSES = ("...", "…")
CONTROLS = "\x00-\x1f\x7f-\x9f"

_NO_SPELLING_ALLOWS = re.compile(
    rf"(?P<EMPTY>^\Z)|(?P<ABSOLUTE>^/)|(?P<EMPTY_SEGMENT>//)|(?P<CONTROL>[{CONTROLS}])"
    r"|(?P<DOTS>(?<![^/])\.\.?(?![^/]))"
)
_NEEDS_QUOTING = re.compile(
    r"(?P<ELLIPSIS>(?<![^/])(?:\.\.\.|…)(?![^/]))|(?P<FINAL_BLANK>[ \xa0](?![^/]))"
)
_PLAINLY_FINE = re.compile(r"(?:\.?[\w-][\w.-]*+(?:/|\Z))++")


def path_problem(path: str, bare: str) -> PathProblem | None:
    """`bare` is the path with each quoted or escaped character masked; see `masked`."""
    if _PLAINLY_FINE.fullmatch(path):
        return None
    match = _NO_SPELLING_ALLOWS.search(path) or _NEEDS_QUOTING.search(bare)
    return PathProblem[match.lastgroup] if match and match.lastgroup else None


def masked(literal: str) -> str:
    """Hides quoted or escaped text from the rules for bare names. A slash always separates."""
    return "/".join("_" * len(part) for part in literal.split("/"))
