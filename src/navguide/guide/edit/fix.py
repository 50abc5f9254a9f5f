"""Repairs a stale guide."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import replace

from navguide.core.diagnostics import Diagnostic, has_errors
from navguide.core.faults import SkippedPath
from navguide.core.paths import ancestors, below, join, parent_of
from navguide.guide.edit.draft import Draft, Revision
from navguide.guide.edit.format import with_parents_slashed
from navguide.guide.edit.moves import MoveFinder
from navguide.guide.edit.relocate import Target, relocate
from navguide.guide.faults import CaseMismatch, EmptyPlaceholder, MissingPath, NotADirectory
from navguide.guide.model import Directory, Guide
from navguide.guide.syntax.parse import parse
from navguide.guide.verify import verify
from navguide.repo.history import History
from navguide.repo.lookup import ROOT, Place
from navguide.repo.repository import Repository
from navguide.repo.snapshot import Snapshot

_MAX_ROUNDS = 8


def fix(text: str, snapshot: Snapshot, *, prune: bool = False) -> Revision:
    """Follow renames and moves, and mend letter case and slashes. Only `prune` removes lines.

    If the snapshot is of a disk and lies in a git repository, git is asked what became of a path.
    """
    return Fixer(Repository(snapshot), prune=prune).fix(text)


class Fixer:
    def __init__(self, repository: Repository, *, prune: bool = False) -> None:
        self._repository = repository
        self._snapshot = repository.files
        self._prune = prune
        self._lookup = repository.lookup
        self._history: History | None = None
        self._unseen: dict[SkippedPath, None] = {}
        self.candidates: dict[str, list[str]] = {}
        """For each entry that the last plan left in doubt, where it may have gone."""

    def fix(self, before: str) -> Revision:
        text = with_parents_slashed(before, self._snapshot)
        guide, faults = parse(text)
        if has_errors(faults):
            return Revision(before, before, parse(before).diagnostics)
        # One repair can make another certain, and a second run must find nothing to do.
        for _ in range(_MAX_ROUNDS):
            stale = verify(guide, self._snapshot)
            revised = relocate(text, guide, self.plan(guide)) if stale else text
            if revised == text and self._prune and not self._unseen:
                revised = self._without_empty_placeholders(text, guide, stale)
            if revised == text:
                break
            next_guide, broken = parse(revised)
            if has_errors(broken):  # The repairs took the guide past a limit.
                return Revision(before, before, broken)
            text, guide = revised, next_guide
        remaining = map(self._explained, verify(guide, self._snapshot))
        return Revision(before, text, (*faults, *self._unseen, *remaining))

    def plan(
        self, guide: Guide, lines: Container[int] | None = None
    ) -> dict[Target, Target | None]:
        """Where each stale entry should go; with `lines`, only the entries on those."""
        entries = [
            (Target(path, isinstance(item, Directory)), line) for path, item, line in guide.paths()
        ]
        listed = {target.path for target, _ in entries}
        children: defaultdict[str, set[str]] = defaultdict(set)
        parents = set()
        for line, directories in guide.with_parents():
            for directory in directories:
                parents.add(directory)
                children[directory].update(each.path for each in line.targets)
        probe = MoveFinder(self._repository, History(), ())
        stale = {target for target, _ in entries if not probe.holds(target)}
        finder = MoveFinder(self._repository, self._history_of(stale), listed)
        stale |= _abandoned(stale, listed, finder)

        plan: dict[Target, Target | None] = {}
        guessed = []
        self.candidates = {}
        chosen = (
            t for t, line in entries if t in stale and (lines is None or line.number in lines)
        )
        for target in sorted(set(chosen)):
            found, by_name = self._sought(target, plan, finder, children[target.path], parents)
            if len(found) == 1:
                plan[target] = found[0]
                guessed += [target] if by_name else []
            elif found:
                self.candidates[target.path] = [each.path for each in found]
            elif self._prune and self._is_gone(_inherited(target, plan), finder):
                plan[target] = None
        self._unseen |= dict.fromkeys(self._repository.unseen)
        if self._unseen:  # What seems gone may be there.
            plan = {old: new for old, new in plan.items() if new}
        self._withdraw_doubtful(plan, guessed)
        return plan

    def _withdraw_doubtful(self, plan: dict[Target, Target | None], guessed: list[Target]) -> None:
        """Two entries cannot both be one namesake, and an undecided entry keeps its parents."""
        claims = Counter(plan.values())
        for target in guessed:
            if (claimed := plan[target]) and claims[claimed] > 1:
                self.candidates[target.path] = [claimed.path]
                del plan[target]
        for path in self.candidates:
            for parent in (Target(each, True) for each in ancestors(path)):
                if parent in plan and plan[parent] is None:
                    del plan[parent]

    def _sought(
        self,
        target: Target,
        plan: dict[Target, Target | None],
        finder: MoveFinder,
        children: set[str],
        parents: set[str],
    ) -> tuple[list[Target], bool]:
        """The places where an entry may belong, and whether they rest on its name alone."""

        def like(paths: Iterable[str]) -> list[Target]:
            return [Target(path, target.is_directory) for path in paths]

        if moved := finder.by_git(target):
            return like(moved), False
        nearby = _inherited(target, plan)
        found = self._lookup.find(ROOT, nearby.path)
        path = found.found if isinstance(found, CaseMismatch) else nearby.path
        for is_directory in (target.is_directory, not target.is_directory):
            if finder.holds(Target(path, is_directory)) and (
                is_directory or target.path not in parents
            ):
                return [Target(path, is_directory)], False
        if not self._is_gone(nearby, finder):
            return [], False
        return like(finder.by_name(target, children)), True

    def _is_gone(self, target: Target, finder: MoveFinder) -> bool:
        """As against hidden behind a link or in a directory that cannot be read."""
        found = self._lookup.find(ROOT, target.path)
        return isinstance(found, MissingPath | NotADirectory | Place) and not finder.holds(target)

    def _history_of(self, stale: set[Target]) -> History:
        if self._history is None:
            paths = {target.path for target in stale}
            outermost = sorted(path for path in paths if paths.isdisjoint(ancestors(path)))
            self._history = self._repository.history_of(outermost)
        return self._history

    def _without_empty_placeholders(
        self, text: str, guide: Guide, faults: Iterable[Diagnostic]
    ) -> str:
        draft = Draft(text, guide)
        empty = {
            draft.nodes[f.span.line] for f in faults if isinstance(f, EmptyPlaceholder) and f.span
        }
        for node in list(draft.root.family()):
            node.children = [child for child in node.children if child not in empty]
        return draft.text()

    def _explained(self, fault: Diagnostic) -> Diagnostic:
        if isinstance(fault, MissingPath) and fault.path in self.candidates:
            return replace(fault, candidates=tuple(self.candidates[fault.path]))
        return fault


def _inherited(target: Target, plan: dict[Target, Target | None]) -> Target:
    """Where the entry would be had it moved along with its nearest parent that moved."""
    for parent in reversed(ancestors(target.path)):
        if moved := plan.get(Target(parent, True)):
            return Target(join(moved.path, below(parent, target.path) or ""), target.is_directory)
    return target


def _abandoned(stale: set[Target], listed: set[str], finder: MoveFinder) -> set[Target]:
    """Listed directories that git saw renamed, and that only ignored files keep alive."""
    parents = {
        Target(parent_of(each.path), True) for each in stale if parent_of(each.path) in listed
    }
    return {
        parent
        for parent in parents - stale
        if (moved := finder.by_git(parent)) and moved[0] not in listed
        if finder.holds_only_leftovers(parent.path)
    }
