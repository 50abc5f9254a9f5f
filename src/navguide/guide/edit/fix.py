"""Repairs a stale guide."""

from collections.abc import Iterable, Iterator

from navguide.core.diagnostics import Diagnostic, has_errors
from navguide.core.paths import ancestors, below, parent_of
from navguide.guide.edit.draft import Draft, Repair, Revision
from navguide.guide.edit.format import with_parents_slashed
from navguide.guide.edit.plan import Planner, explained
from navguide.guide.edit.relocate import Plan, Target, relocate
from navguide.guide.faults import (
    CaseMismatch,
    EmptyPlaceholder,
    MissingPath,
    NotADirectory,
    NotAFile,
)
from navguide.guide.model import Directory, Guide
from navguide.guide.syntax.parse import parse
from navguide.guide.verify import verify
from navguide.repo.git import stopping_git
from navguide.repo.repository import Repository
from navguide.repo.resolution import Fate, Gone, Moved
from navguide.repo.snapshot import Snapshot

_MAX_ROUNDS = 8


def fix(text: str, snapshot: Snapshot, *, prune: bool = False) -> Revision:
    """Follow renames and moves, and mend letter case and slashes. Only `prune` removes lines.

    If the snapshot lies in a git repository, git is asked what became of a path.
    """
    with stopping_git():
        return fix_guide(text, Repository(snapshot), prune=prune)


def fix_guide(
    before: str, repository: Repository, *, prune: bool, only_code: str | None = None
) -> Revision:
    """With `only_code`, the faults of other codes are left as they are."""
    text = with_parents_slashed(before, repository.files)
    guide, faults = parse(text)
    if has_errors(faults):
        return Revision(before, before, parse(before).diagnostics)
    repairs: list[Repair] = []
    # One repair can make another certain, and a second run must find nothing to do.
    for rounds_left in reversed(range(_MAX_ROUNDS)):
        stale = verify(guide, repository.files)
        fates = Planner(guide, repository).fates() if stale else {}
        # What seems gone may lie in a directory that cannot be read.
        may_prune = prune and bool(stale) and not repository.unreadable
        wanted = {t: fate for t, fate in fates.items() if only_code in (None, *_codes_of(t, fate))}
        plan = plan_of(wanted, prune=may_prune)
        plan = _cautious(plan, fates) if only_code else plan
        revised = relocate(text, guide, plan) if plan else text
        if revised == text and may_prune:
            revised = _without_empty_placeholders(text, guide, stale)
        if revised == text or not rounds_left:
            break
        next_guide, broken = parse(revised)
        if has_errors(broken):  # The repairs took the guide past a limit.
            return Revision(before, before, broken)
        repairs += _repairs(guide, plan, fates)
        text, guide = revised, next_guide
    unreadable = repository.unreadable if stale else ()
    return Revision(before, text, (*faults, *unreadable, *explained(stale, fates)), tuple(repairs))


def _cautious(
    plan: dict[Target, Target | None], fates: dict[Target, Fate]
) -> dict[Target, Target | None]:
    """The part of a plan that `lint` may write.

    It removes only what history shows to be gone. It moves no directory that would take along an
    entry that is not at the new place.
    """
    kept = {old: new for old, new in plan.items() if new or fates[old].commit}
    lost = (old for old, fate in fates.items() if old not in kept and not isinstance(fate, Moved))
    staying = {parent for old in lost for parent in ancestors(old.path)}
    return {old: new for old, new in kept.items() if old.path not in staying}


def _codes_of(target: Target, fate: Fate) -> tuple[str, ...]:
    """The codes under which a stale entry with this fate may be reported."""
    if not isinstance(fate, Moved) or fate.steps or fate.by_name:
        return MissingPath.code, NotADirectory.code
    if fate.path != target.path:
        return (CaseMismatch.code,)
    return (NotAFile.code if fate.is_directory else NotADirectory.code,)


def plan_of(fates: dict[Target, Fate], *, prune: bool) -> dict[Target, Target | None]:
    plan: dict[Target, Target | None] = {}
    undecided = set()
    emptied = {parent_of(target.path) for target, fate in fates.items() if isinstance(fate, Moved)}
    for target, fate in fates.items():
        if isinstance(fate, Moved):
            plan[target] = Target(fate.path, fate.is_directory)
        # If its children have found their places, a scattered directory has nothing left to say.
        elif (
            prune
            and isinstance(fate, Gone)
            and (not fate.candidates or (fate.commit and target.path in emptied))
        ):
            plan[target] = None
        else:
            undecided.update(ancestors(target.path))
    return {old: new for old, new in plan.items() if new or old.path not in undecided}


def _repairs(guide: Guide, plan: Plan, fates: dict[Target, Fate]) -> Iterator[Repair]:
    """An entry that only went along with its directory is not reported again."""
    moved = {old.path: new.path for old, new in plan.items() if new}
    for path, item, line in guide.paths():
        target = Target(path, isinstance(item, Directory))
        if target not in plan:
            continue
        old, fate = path + "/" * target.is_directory, fates[target]
        parent = next((each for each in reversed(ancestors(path)) if each in moved), None)
        if not isinstance(fate, Moved):
            yield Repair(
                old, None, f"removed in {fate.commit}" if fate.commit else "not found", line.comment
            )
        elif parent is None or below(moved[parent], fate.path) != below(parent, path):
            yield Repair(old, fate.path + "/" * fate.is_directory, fate.evidence, line.comment)


def _without_empty_placeholders(text: str, guide: Guide, faults: Iterable[Diagnostic]) -> str:
    draft = Draft(text, guide)
    empty = {draft.nodes[f.span.line] for f in faults if isinstance(f, EmptyPlaceholder) and f.span}
    for node in list(draft.root.family()):
        node.children = [child for child in node.children if child not in empty]
    return draft.text()
