"""Decides what to do with each stale entry of a guide."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from navguide.core.diagnostics import Diagnostic
from navguide.core.paths import ancestors, below, join, parent_of
from navguide.guide.edit.moves import MoveFinder
from navguide.guide.edit.relocate import Target
from navguide.guide.faults import CaseMismatch, MissingPath, NotADirectory
from navguide.guide.model import Directory, Guide
from navguide.repo.lookup import ROOT, Place
from navguide.repo.repository import Repository
from navguide.repo.resolution import Fate, Gone, Moved, Unknown


class Planner:
    def __init__(self, guide: Guide, repository: Repository) -> None:
        self._repository = repository
        self._entries = [
            (Target(path, isinstance(item, Directory)), line) for path, item, line in guide.paths()
        ]
        self._listed = {target.path for target, _ in self._entries}
        self._children: defaultdict[str, set[str]] = defaultdict(set)
        for line, directories in guide.with_parents():
            for directory in directories:
                self._children[directory].update(each.path for each in line.targets)
        self._finder = MoveFinder(repository, self._listed)

    def fates(self, lines: Container[int] | None = None) -> dict[Target, Fate]:
        """What became of each stale entry; with `lines`, only of the entries on those."""
        stale = {target for target, _ in self._entries if not self._finder.holds(target)}
        stale |= self._abandoned(stale)
        chosen = {
            t for t, line in self._entries if t in stale and (lines is None or line.number in lines)
        }
        fates: dict[Target, Fate] = {}
        for target in sorted(chosen):
            fates[target] = self._fate(target, fates)
        # Two entries cannot both be one namesake.
        claims = Counter(fate.path for fate in fates.values() if isinstance(fate, Moved))
        for target, fate in fates.items():
            if isinstance(fate, Moved) and fate.by_name and claims[fate.path] > 1:
                fates[target] = Gone(None, (fate.path,))
        return fates

    def _fate(self, target: Target, earlier: dict[Target, Fate]) -> Fate:
        resolver = self._repository.resolver
        children = self._children.get(target.path)
        path, parent = _with_moved_parent(target.path, earlier)
        found = self._repository.lookup.find(ROOT, path)
        # Neither a slash nor letter case needs history.
        if parent or not isinstance(found, Place | CaseMismatch) or self._finder.holds(target):
            fate = self._finder.fate(target, children or ()) if resolver.has_history else None
            if isinstance(fate, Moved):
                return fate
        path = found.found if isinstance(found, CaseMismatch) else path
        for is_directory in (target.is_directory, not target.is_directory):
            if self._finder.holds(Target(path, is_directory)) and (
                is_directory or children is None
            ):
                return replace(parent or Moved("", False), path=path, is_directory=is_directory)
        if not isinstance(found, MissingPath | NotADirectory | Place | CaseMismatch):
            return Unknown(found.message)
        return self._finder.fate(target, children or ())

    def _abandoned(self, stale: set[Target]) -> set[Target]:
        """Listed directories that git saw renamed, and that only ignored files keep alive."""
        parents = {Target(parent_of(each.path), True) for each in stale}
        return {
            parent
            for parent in parents - stale
            if parent.path in self._listed and self._repository.resolver.has_history
            if self._finder.holds_only_leftovers(parent.path)
            if isinstance(fate := self._finder.fate(parent, ()), Moved)
            and fate.path not in self._listed
        }


def explained(faults: Iterable[Diagnostic], fates: dict[Target, Fate]) -> Iterator[Diagnostic]:
    """The faults, each missing path with what became of it."""
    by_path = {target.path: fate for target, fate in fates.items()}
    for fault in faults:
        if isinstance(fault, MissingPath) and (fate := by_path.get(fault.path)):
            candidates = () if isinstance(fate, Moved) else fate.candidates
            yield replace(fault, fate=fate, candidates=candidates)
        else:
            yield fault


def explain(
    guide: Guide, faults: Iterable[Diagnostic], repository: Repository
) -> tuple[Diagnostic, ...]:
    """Only a missing path makes this read history."""
    faults = tuple(faults)
    lines = {each.span.line for each in faults if isinstance(each, MissingPath) and each.span}
    return tuple(explained(faults, Planner(guide, repository).fates(lines))) if lines else faults


def _with_moved_parent(path: str, fates: dict[Target, Fate]) -> tuple[str, Moved | None]:
    """Where the entry would be if it had moved along with its nearest parent that moved."""
    for parent in reversed(ancestors(path)):
        if isinstance(moved := fates.get(Target(parent, True)), Moved):
            return join(moved.path, below(parent, path) or ""), moved
    return path, None
