"""The paths that a guide or a drawn tree lists, in one form for both."""

from typing import NamedTuple

from navguide.core.diagnostics import Span
from navguide.core.paths import join, name_of
from navguide.guide.detection import is_guide, root_of
from navguide.references.scope import Scope


class Listed(NamedTuple):
    path: str
    is_directory: bool
    span: Span
    name: str
    """The last name of the path, as it is written."""
    comment: str


class ListedPaths(NamedTuple):
    entries: list[Listed]
    open_ended: set[str]
    """The directories under which a `...` stands for the rest."""


def guide_listing(scope: Scope) -> ListedPaths:
    """Empty if the document is no guide. It leaves out files that say nothing beside their name."""
    if not (scope.path and is_guide(scope.document, scope.repository)):
        return ListedPaths([], set())
    from navguide.guide.checker import parse_guide
    from navguide.guide.model import Directory, Placeholder

    guide, root = scope.document.parsed(parse_guide).guide, root_of(scope.path, scope.repository)[0]
    entries = [
        Listed(
            join(root, path),
            isinstance(item, Directory),
            item.span,
            name_of(line.text[item.span.column - 1 : item.span.end_column - 1].strip("`/")),
            line.comment or "",
        )
        for path, item, line in (() if guide.ignored else guide.paths())
        if line.comment or isinstance(item, Directory) or "/" in item.path
    ]
    placeholders = (
        homes for line, homes in guide.with_parents() if isinstance(line.item, Placeholder)
    )
    return ListedPaths(entries, {join(root, home) for homes in placeholders for home in homes})
