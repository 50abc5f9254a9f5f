"""Which codes exist. This module lists file names, and imports no feature."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from navguide.core.diagnostics import Diagnostic
from navguide.core.errors import UsageError
from navguide.core.text import shortened

TOPICS = {
    "references": "Paths and other references",
    "guides": "Guides",
    "trees": "Drawn trees",
    "cards": "Cards",
    "maps": "Maps",
    "sites": "Site indexes",
    "views": "Views",
    "general": "Files and settings",
}
"""The directories of this package with their titles, in the order in which lists show them."""

_MAX_QUOTED = 80


@cache
def explanation_files() -> dict[str, Path]:
    """The file of each of navguide's own codes."""
    package = Path(__file__).parent
    return {path.stem: path for topic in TOPICS for path in sorted(package.glob(f"{topic}/*.toml"))}


def diagnostic_types() -> dict[str, type[Diagnostic]]:
    """The imported diagnostic classes by code, including those of checkers that a program added."""
    kinds = Diagnostic.__subclasses__()
    for kind in kinds:  # The list grows as the loop runs, and so reaches every descendant.
        kinds.extend(kind.__subclasses__())
    return {kind.code: kind for kind in kinds if "code" in vars(kind)}


def known_codes() -> list[str]:
    return list({**explanation_files(), **diagnostic_types()})


def unknown_codes(codes: Iterable[str]) -> list[str]:
    """The codes that do not exist, each once."""
    return [code for code in dict.fromkeys(codes) if code not in known_codes()]


def require_known_codes(codes: Iterable[str]) -> None:
    """Raise UsageError for the first code that does not exist."""
    if unknown := unknown_codes(codes):
        raise UsageError(unknown_code_message(unknown[0]))


def unknown_code_message(code: str) -> str:
    """Say that the code does not exist, and name the nearest code that does."""
    from difflib import get_close_matches

    by_lower_case = {known.lower(): known for known in known_codes()}
    nearest = get_close_matches(code.lower(), by_lower_case, n=1)
    hint = (
        f"did you mean '{by_lower_case[nearest[0]]}'?"
        if nearest
        else "`navguide explain` lists the codes"
    )
    return f"there is no code '{shortened(code, _MAX_QUOTED)}'; {hint}"
