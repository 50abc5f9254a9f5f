"""Inside a view, edits belong in the originals."""

import os
from collections.abc import Iterable

from navguide.core.paths import view_around, within


def originals(root: str, paths: Iterable[str]) -> dict[str, str]:
    """For those of the paths that are copies in a view."""
    mappings: dict[str, dict[str, str]] = {}
    found = {}
    for path in paths:
        file = os.path.normpath(os.path.join(root, path))
        if home := view_around(os.path.dirname(file)):
            if home not in mappings:
                mappings[home] = _sources_in(home)
            if source := mappings[home].get(f"/{within(home, file)}"):
                found[path] = source
    return found


def _sources_in(workspace: str) -> dict[str, str]:
    """Empty if the view cannot be opened. That must not stop a search."""
    from navguide.views import ViewError, Workspace

    try:
        return Workspace(workspace).export_mapping(reverse=True)
    except ViewError:
        return {}
