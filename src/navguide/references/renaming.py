"""Rewrites a document's references for paths that are about to be renamed."""

from collections.abc import Callable, Iterator

from navguide.checks.model import Document
from navguide.core.edits import Edit, replacing
from navguide.core.paths import parent_of
from navguide.documents.markdown.blocks import markdown_of
from navguide.references.globs import after_rename, scoping_globs
from navguide.references.model import GlobReference, Located, PathReference, Resolved
from navguide.references.paths import judge_path
from navguide.references.reader import read_references
from navguide.references.scope import Scope, scope_of
from navguide.references.spelling import Reading, path_changes, plain_path
from navguide.repo.repository import Repository

Renamed = Callable[[str], str]
"""Gives any path as it will be."""


def edits_for_renames(
    document: Document, repository: Repository, renamed: Renamed
) -> Iterator[Edit]:
    markdown, scope = document.parsed(markdown_of), scope_of(document.path, repository)
    for reference in (*read_references(markdown), *scoping_globs(document.path, markdown)):
        if isinstance(reference, GlobReference):
            changes = after_rename(reference, scope, renamed)
        elif isinstance(reference, PathReference) and reference.text:
            changes = _changes(reference, scope, renamed)
        else:
            continue
        yield from (replacing(old.span, new) for old, new in changes if new != old.text)


def _changes(reference: PathReference, scope: Scope, renamed: Renamed) -> list[tuple[Located, str]]:
    found = judge_path(reference, scope, "")
    if not (isinstance(found, Resolved) and found.path) or reference.form == "word":
        return []
    new, base = renamed(found.path), found.base
    if base is None:
        tail = "/" + plain_path(reference).lstrip("./").rstrip("/")
        if f"/{new}".endswith(tail) or not f"/{found.path}".endswith(tail):
            return []
    elif base == scope.home and (base or reference.form in ("link", "import")):
        base = parent_of(renamed(scope.path))
    else:
        base = renamed(base)
    if (new, base) == (found.path, found.base):
        return []
    return path_changes(reference, Reading(found.path, base), new, scope.repository)
