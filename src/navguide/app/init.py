"""A first guide: a dump that will also verify against git once its files are added."""

from contextlib import suppress

from navguide.core.diagnostics import Diagnostic
from navguide.core.paths import ancestors, parent_of
from navguide.guide.dump import Dumped, listable_entries, render
from navguide.guide.faults import NotInGit, SkippedPath
from navguide.repo.git import GitError, fields, git
from navguide.repo.ignore import Rules
from navguide.repo.snapshot import DiskSnapshot
from navguide.repo.walk import WalkEntry, walk

_MAX_WARNINGS = 10


def first_guide(snapshot: DiskSnapshot, rules: Rules, depth: int | None, indent: int) -> Dumped:
    entries, warnings = listable_entries(snapshot, rules, depth)
    empty: set[str] = set()
    unseen: list[SkippedPath] = []
    with suppress(GitError):  # Outside a repository there is nothing to add.
        tracked = _with_parents(fields(git(snapshot.root, "ls-files", "-z")))
        warnings += _lacking(entries, tracked)
        files = (each.path for each in walk(snapshot, Rules(), unseen) if each.kind != "directory")
        filled = tracked | _with_parents(list(files)) | {parent_of(each.path) for each in entries}
        filled |= _with_parents([each.path for each in unseen])
        empty = {each.path for each in entries if each.kind == "directory"} - filled
    return render(entries, warnings, indent=indent, markers=True, empty=empty)


def _lacking(entries: list[WalkEntry], tracked: set[str]) -> list[Diagnostic]:
    """The outermost entries that git does not hold. What lies in a submodule is not judged."""
    holders = {"", *(parent for path in tracked for parent in ancestors(path))}
    paths = [e.path for e in entries if e.path not in tracked and parent_of(e.path) in holders]
    named, rest = paths[:_MAX_WARNINGS], len(paths[_MAX_WARNINGS:])
    return [NotInGit(None, path, rest if path == named[-1] else 0) for path in named]


def _with_parents(paths: list[str]) -> set[str]:
    return {*paths, *(parent for path in paths for parent in ancestors(path))}
