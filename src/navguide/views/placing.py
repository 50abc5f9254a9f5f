"""`mv` and `cp` in the virtual tree, with sources and targets as a shell has them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from navguide.core.paths import ancestors
from navguide.repo.globs import compile_globs
from navguide.views.layout import Layout, Node, virtual
from navguide.views.results import NoSuchEntry


def pairs(layout: Layout, sources: Sequence[str], target: str) -> list[tuple[str, str]]:
    """Each source with its whole new path."""
    found = list(dict.fromkeys(path for each in sources for path in _expanded(layout, each)))
    present = layout.find(folder := virtual(target))
    is_folder = target.endswith(("/", os.sep)) or (
        present is not None and present.children is not None
    )
    if not is_folder and found == [virtual(sources[0])] and not sources[1:]:
        return [(found[0], folder)]
    # What lies in a folder that goes too, goes with it; and a folder cannot go into itself.
    chosen = set(found) - ({folder} if found[1:] else set())
    outermost = (e for e in found if e in chosen and chosen.isdisjoint(ancestors(e)))
    return [(each, f"{folder}/{each.rpartition('/')[2]}") for each in outermost]


def _expanded(layout: Layout, source: str) -> Iterator[str]:
    if layout.find(path := virtual(source)):
        yield path
        return
    pattern = compile_globs(path[1:])
    if not (matches := [each for each, _ in layout.root.walk() if pattern.match(each[1:])]):
        raise NoSuchEntry(f"the view has no '{path}'")
    yield from matches


def copy(layout: Layout, old: str, new: str) -> None:
    for path, node in list(layout.get(old).walk(new)):
        children: dict[str, Node] | None = None if node.children is None else {}
        layout.put(path, replace(node, children=children, held_at=None, copy=None, parent=None))
