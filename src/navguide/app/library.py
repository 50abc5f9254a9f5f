"""The commands that a program can call. Files are named from the root, and nothing is written."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace

from navguide.app import find as file_search
from navguide.app import lint as linting
from navguide.app import scan as tree_scan
from navguide.app.find import FileResult
from navguide.app.ignored_codes import settings_warnings
from navguide.core.changes import effective
from navguide.core.diagnostics import Report
from navguide.core.errors import UsageError
from navguide.core.faults import SkippedPath
from navguide.core.paths import within
from navguide.explanations.registry import require_known_codes
from navguide.guide.coverage import Coverage, measure
from navguide.guide.model import Guide
from navguide.repo.git import stopping_git
from navguide.repo.locate import Request
from navguide.repo.repository import Repository
from navguide.repo.snapshot import Snapshot
from navguide.search.tracking import IndexOptions

Path = str | os.PathLike[str]


@stopping_git()
def lint(
    root: Path,
    *documents: Path,
    since: str | None = None,
    ignore: Iterable[str] = (),
    prune: bool = False,
) -> list[Report]:
    """A report for each document. `prune` lets `fixed` drop the lines of what is gone."""
    if isinstance(ignore, str):
        raise UsageError(f"ignore takes a list of codes, such as [{ignore!r}]")
    request, revisions = Request(root=os.fspath(root)), [] if since is None else [since]
    query = linting.Query(request, _inside(root, documents), since=revisions, ignore=tuple(ignore))
    require_known_codes(query.ignore)
    result = linting.lint(query)
    stale = [each.file for each in result.reports if each.diagnostics and os.path.isfile(each.file)]
    changes = effective(linting.repairs(replace(query, named=stale), prune=prune)) if stale else []
    fixed = {each.path: (each.after or b"").decode() for each in changes}
    reports = [
        replace(each, fixed=fixed.get(os.path.abspath(each.file))) for each in result.reports
    ]
    return _from_root(root, reports + settings_warnings(request, query.ignore), result.unseen)


@stopping_git()
def scan(root: Path, *documents: Path) -> list[Report]:
    """A report for each document that may hold a drawn tree."""
    unseen: list[SkippedPath] = []
    results = tree_scan.scan(Request(root=os.fspath(root)), _inside(root, documents), unseen.extend)
    return _from_root(root, [each.report for each in results], unseen)


def coverage(guide: Guide, snapshot: Snapshot) -> Coverage:
    return measure(guide, Repository(snapshot))


def find(root: Path, text: str, *, top: int = 10) -> list[FileResult]:
    """The files for a task, best first. It keeps an index in the user's cache."""
    return file_search.find(Request(root=os.fspath(root)), text, top, IndexOptions())


def _inside(root: Path, documents: Iterable[Path]) -> list[str]:
    return [os.path.join(root, each) for each in documents]


def _from_root(root: Path, reports: list[Report], unseen: Sequence[SkippedPath]) -> list[Report]:
    top = os.path.realpath(root)
    named = [replace(e, file=within(top, os.path.realpath(e.file)) or e.file) for e in reports]
    return [*named, Report(".", tuple(unseen))] if unseen else named
