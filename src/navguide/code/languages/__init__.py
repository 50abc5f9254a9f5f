"""The languages that have outlines: one module each, with its patterns in `queries/`."""

import os
from importlib.util import find_spec

from navguide.code.languages import c, csharp, go, java, javascript, python, ruby, rust
from navguide.code.languages.base import Language

LANGUAGES = (
    *(python.PYTHON, go.GO, rust.RUST, javascript.JAVASCRIPT, javascript.TYPESCRIPT),
    *(javascript.TSX, java.JAVA, c.C, c.CPP, csharp.CSHARP, ruby.RUBY),
)
_BY_EXTENSION = {f".{each}": lang for lang in LANGUAGES for each in lang.extensions.split()}


def language_of(path: str) -> Language | None:
    return _BY_EXTENSION.get(os.path.splitext(path)[1].lower())


def can_outline() -> bool:
    """Whether the `[code]` extra is installed."""
    return all(map(find_spec, {"tree_sitter", *(each.module for each in LANGUAGES)}))


def require_outlines() -> None:
    """Fail without the `[code]` extra. Committed results must not depend on what is installed."""
    if not can_outline():
        raise ModuleNotFoundError("navguide's [code] extra is not installed", name="tree_sitter")
