"""The grammar of a navigation guide's block, for tree-sitter."""

from importlib.resources import files

from tree_sitter_navguide._binding import language

HIGHLIGHTS_QUERY = (
    files("tree_sitter_navguide.queries").joinpath("highlights.scm").read_text("utf-8")
)

__all__ = ["HIGHLIGHTS_QUERY", "language"]
