"""The languages that have outlines. Each has its patterns in `queries/`."""

import os
from importlib.util import find_spec
from typing import NamedTuple


class Language(NamedTuple):
    name: str
    module: str
    queries: tuple[str, ...]
    entry: str = "language"


_SCRIPT = ("javascript", "typescript")
_BY_EXTENSIONS = {
    "py pyi": Language("python", "tree_sitter_python", ("python",)),
    "js jsx mjs cjs": Language("javascript", "tree_sitter_javascript", ("javascript",)),
    "ts mts cts": Language("typescript", "tree_sitter_typescript", _SCRIPT, "language_typescript"),
    "tsx": Language("typescript", "tree_sitter_typescript", _SCRIPT, "language_tsx"),
    "go": Language("go", "tree_sitter_go", ("go",)),
    "rs": Language("rust", "tree_sitter_rust", ("rust",)),
    "java": Language("java", "tree_sitter_java", ("java",)),
    "c": Language("c", "tree_sitter_c", ("c",)),
    # A header may be either, and the C++ grammar reads nearly all C.
    "h cc cpp cxx hh hpp hxx": Language("cpp", "tree_sitter_cpp", ("c", "cpp")),
    "cs": Language("csharp", "tree_sitter_c_sharp", ("csharp",)),
    "rb": Language("ruby", "tree_sitter_ruby", ("ruby",)),
}
_LANGUAGES = {f".{each}": value for key, value in _BY_EXTENSIONS.items() for each in key.split()}


def language_of(path: str) -> Language | None:
    return _LANGUAGES.get(os.path.splitext(path)[1].lower())


def can_outline() -> bool:
    """Whether the `[code]` extra is installed."""
    return all(map(find_spec, {"tree_sitter", *(each.module for each in _LANGUAGES.values())}))


def require_outlines() -> None:
    """For results that are committed, and so must not depend on what is installed."""
    if not can_outline():
        raise ModuleNotFoundError("navguide's [code] extra is not installed", name="tree_sitter")
