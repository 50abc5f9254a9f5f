"""Writes the files down as a guide."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from navguide.core.diagnostics import Diagnostic
from navguide.core.paths import ancestors, parent_of
from navguide.guide.dump import Dumped, listable_entries, render
from navguide.guide.faults import NotInGit, SkippedPath
from navguide.repo.git import Git, GitError
from navguide.repo.ignore import Rules
from navguide.repo.locate import Request
from navguide.repo.snapshot import DiskSnapshot
from navguide.repo.walk import WalkEntry, walk

_MAX_WARNINGS = 10


@dataclass(frozen=True, slots=True)
class DumpOptions:
    depth: int | None
    indent: int
    ignored: bool
    version_control: bool


def dump_files(
    request: Request, options: DumpOptions, *, markers: bool, note: Callable[[str], None]
) -> Dumped:
    snapshot = request.tree()
    entries, warnings = _entries(request, snapshot, options)
    note(f"listed {len(entries):,} entries of {snapshot.root}")
    return render(entries, warnings, indent=options.indent, markers=markers)


def first_guide(request: Request, options: DumpOptions) -> Dumped:
    """A dump that will also verify against git once its files are added."""
    snapshot = request.tree()
    entries, warnings = _entries(request, snapshot, options)
    empty: set[str] = set()
    unseen: list[SkippedPath] = []
    with suppress(GitError):  # Outside a repository there is nothing to add.
        tracked = _with_parents(Git(snapshot.root).fields("ls-files", "-z"))
        warnings += _lacking(entries, tracked)
        files = (each.path for each in walk(snapshot, Rules(), unseen) if each.kind != "directory")
        filled = tracked | _with_parents(list(files)) | {parent_of(each.path) for each in entries}
        filled |= _with_parents([each.path for each in unseen])
        empty = {each.path for each in entries if each.kind == "directory"} - filled
    return render(entries, warnings, indent=options.indent, markers=True, empty=empty)


def _entries(
    request: Request, snapshot: DiskSnapshot, options: DumpOptions
) -> tuple[list[WalkEntry], list[Diagnostic]]:
    rules = request.rules(
        snapshot.root, ignored=options.ignored, version_control=options.version_control
    )
    return listable_entries(snapshot, rules, options.depth)


def _lacking(entries: list[WalkEntry], tracked: set[str]) -> list[Diagnostic]:
    """The outermost entries that git does not hold. What lies in a submodule is not judged."""
    holders = {"", *(parent for path in tracked for parent in ancestors(path))}
    paths = [e.path for e in entries if e.path not in tracked and parent_of(e.path) in holders]
    named, rest = paths[:_MAX_WARNINGS], len(paths[_MAX_WARNINGS:])
    return [NotInGit(None, path, rest if path == named[-1] else 0) for path in named]


def _with_parents(paths: list[str]) -> set[str]:
    return {*paths, *(parent for path in paths for parent in ancestors(path))}
