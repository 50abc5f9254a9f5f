"""Decides, on history's evidence, what becomes of each stale line of a tree."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from navguide.core.paths import ancestors, below, join, resolved
from navguide.core.text import is_utf8
from navguide.repo.repository import Repository
from navguide.repo.resolution import Gone, Moved
from navguide.trees.matching import TreeResult


class Move(NamedTuple):
    name: str
    parent: int | None
    """The entry that it now lies under."""


Plan = dict[int, Move | None]
"""By entry. None removes it."""


def plan_of(tree: TreeResult, repository: Repository, *, prune: bool) -> Plan:
    stale = [at for at, each in enumerate(tree.matches) if each.state in ("stale", "hidden")]
    fates = {at: repository.resolver.resolve(tree.matches[at].path) for at in stale}
    plan = _plan(tree, fates, prune=prune)
    # A directory does not move if it would take along a line that is not at its new place.
    stranded = {
        parent
        for at in stale
        if not isinstance(fates[at], Moved) and at not in plan
        for parent in _parents(tree, at)
    }
    staying = {at for at in stranded if plan.get(at)}
    if not staying:
        return plan
    return _plan(tree, {at: fate for at, fate in fates.items() if at not in staying}, prune=prune)


def _parents(tree: TreeResult, at: int) -> Iterator[int]:
    while (parent := tree.entries[at].parent) is not None:
        yield (at := parent)


def plan_for_renames(tree: TreeResult, renamed: Callable[[str], str]) -> Plan:
    """For paths that are about to be renamed."""
    found = ((at, each) for at, each in enumerate(tree.matches) if each.state == "found")
    fates = {
        at: Moved(renamed(e.path), e.is_directory) for at, e in found if renamed(e.path) != e.path
    }
    return _plan(tree, fates, prune=False)


def _plan(tree: TreeResult, fates: Mapping[int, object], *, prune: bool) -> Plan:
    places = _places(tree, {at: fate.path for at, fate in fates.items() if isinstance(fate, Moved)})
    directories = {
        path: at for at, path in reversed(places.items()) if tree.matches[at].is_directory
    }
    listed = {
        places[at]
        for at, each in enumerate(tree.matches)
        if each.state == "found" and at not in fates
    }
    rows = [entry.span.line for entry in tree.entries]
    plan: Plan = {}
    for at, fate in fates.items():
        is_alone = not tree.block.is_table and rows[max(0, at - 1) : at + 2].count(rows[at]) == 1
        if isinstance(fate, Moved) and fate.path not in listed:
            move = _move(tree, at, places, directories)
            if move and (is_alone or move.parent == tree.entries[at].parent):
                listed.add(fate.path)
                plan[at] = move
        elif (
            prune
            and is_alone
            and (isinstance(fate, Moved) or _is_surely_gone(fate, tree, at, fates))
        ):
            plan[at] = None
    # A line stays while any line under it does, or that one would change its meaning.
    for at in reversed(range(len(tree.entries))):
        move = plan.get(at, Move("", tree.entries[at].parent))
        stays = move and (at in plan or tree.matches[at].state != "passed")
        if move and stays and move.parent is not None and plan.get(move.parent, move) is None:
            del plan[move.parent]
    return {
        at: move
        for at, move in plan.items()
        if move != Move(tree.entries[at].name, tree.entries[at].parent)
    }


def _is_surely_gone(fate: object, tree: TreeResult, at: int, fates: Mapping[int, object]) -> bool:
    """A scattered directory has candidates, but its children say where they went."""
    has_children = at + 1 in fates and tree.entries[at + 1].parent == at
    return isinstance(fate, Gone) and bool(fate.commit) and (not fate.candidates or has_children)


def _places(tree: TreeResult, moved: dict[int, str]) -> dict[int, str]:
    """The path that each entry stands for once it is repaired."""
    present = ("found", "alias", "label")
    places = {at: each.path for at, each in enumerate(tree.matches) if each.state in present}
    return dict(sorted((places | moved).items()))


def _move(
    tree: TreeResult, at: int, places: dict[int, str], directories: dict[str, int]
) -> Move | None:
    entry, old, new = tree.entries[at], tree.matches[at].path, places[at]
    if entry.link or not is_utf8(new) or re.search(r"[`#|*\x00-\x1f]|  ", new):
        return None
    start, end = "./" * entry.name.startswith("./"), "/" * entry.name.endswith("/")
    old_home = tree.base if entry.parent is None else tree.matches[entry.parent].path
    if resolved(old_home, entry.name) != old:  # It repeats its parent's path.
        name = below(tree.base, new) if resolved(tree.base, entry.name) == old else None
        return Move(start + name + end, entry.parent) if name else None
    home = tree.base if entry.parent is None else places.get(entry.parent)
    if home is not None and join(home, entry.name.strip("/").removeprefix("./")) == new:
        return Move(entry.name, entry.parent)
    homes = [each for each in ("", *ancestors(new)) if each in directories or each == home]
    nearest = homes[-1] if homes else tree.base
    parent = entry.parent if nearest == home else directories.get(nearest)
    name = below(nearest, new)
    return Move(start + name + end, parent) if name and not _lies_under(tree, parent, at) else None


def _lies_under(tree: TreeResult, inner: int | None, outer: int) -> bool:
    while inner is not None and inner != outer:
        inner = tree.entries[inner].parent
    return inner is not None
