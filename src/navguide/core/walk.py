"""The one walk over a snapshot."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from navguide.core.ignore import Rules
from navguide.core.snapshot import Kind, Snapshot


class Entry(NamedTuple):
    path: str
    name: str
    kind: Kind
    depth: int


def walk(
    snapshot: Snapshot,
    rules: Rules,
    *,
    descend: Callable[[Entry], bool] = lambda entry: True,
    on_unreadable: Callable[[str, OSError], None] = lambda path, error: None,
) -> Iterator[Entry]:
    """Every entry that the rules let in: parents first, siblings in code-point order.

    Links are not followed. An unreadable root raises OSError.
    """
    stack = [_entries(snapshot, rules, "", 0)]
    while stack:
        entries, rules = stack[-1]
        for entry in entries:
            yield entry
            if entry.kind == "directory" and descend(entry):
                try:
                    stack.append(_entries(snapshot, rules, entry.path, entry.depth + 1))
                    break
                except OSError as error:
                    on_unreadable(entry.path, error)
        else:
            stack.pop()


def _entries(
    snapshot: Snapshot, rules: Rules, directory: str, depth: int
) -> tuple[Iterator[Entry], Rules]:
    listing = snapshot.listing(directory)
    rules = rules.enter(snapshot, directory, listing)
    prefix = f"{directory}/" if directory else ""
    entries = [
        Entry(path, name, kind, depth)
        for name, kind in sorted(listing.items())
        if not rules.skips(path := prefix + name, name, kind)
    ]
    return iter(entries), rules
