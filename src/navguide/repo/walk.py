"""The one walk over a snapshot."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from navguide.core.errors import reason
from navguide.core.faults import SkippedPath
from navguide.core.paths import Kind, name_of, parent_of
from navguide.repo.ignore import Rules
from navguide.repo.snapshot import Snapshot

NOT_CHECKED_OUT = "it is outside the sparse checkout"


class WalkEntry(NamedTuple):
    path: str
    name: str
    kind: Kind
    depth: int


def walk(
    snapshot: Snapshot,
    rules: Rules,
    unseen: list[SkippedPath],
    *,
    wanted: Callable[[WalkEntry], bool] = lambda entry: True,
) -> Iterator[WalkEntry]:
    """Every entry that the rules let in: parents first, siblings in code-point order.

    Only `wanted` directories are entered. Whatever is wanted but cannot be seen is added to
    `unseen`, for the caller to warn of. Links are not followed. An unreadable root raises OSError.
    """

    git = snapshot.source.git if snapshot.source.state == "disk" else None
    # Outside any repository, those below the root are what the user means.
    in_repository = rules.use_ignore_files and git is not None and git.is_in_repository()

    def let_in(rules: Rules, prefix: str, depth: int, names: Mapping[str, Kind]) -> list[WalkEntry]:
        return [
            WalkEntry(path, name, kind, depth)
            for name, kind in sorted(names.items())
            if not rules.skips(path := prefix + name, name, kind)
            if not (kind == "directory" and in_repository and _is_foreign(snapshot, path))
        ]

    def enter(rules: Rules, directory: str, depth: int) -> tuple[Iterator[WalkEntry], Rules]:
        listing = snapshot.listing(directory)
        rules = rules.enter(snapshot, directory, listing)
        prefix = f"{directory}/" if directory else ""
        entries = let_in(rules, prefix, depth, listing)
        if sparse := snapshot.source.sparse_listing(directory):
            absent = let_in(rules, prefix, depth, {n: sparse[n] for n in sparse.keys() - listing})
            unseen.extend(SkippedPath(None, e.path, NOT_CHECKED_OUT) for e in absent if wanted(e))
        return iter(entries), rules

    stack = [enter(rules, "", 0)]
    while stack:
        entries, rules = stack[-1]
        for entry in entries:
            yield entry
            if entry.kind == "directory" and wanted(entry):
                try:
                    stack.append(enter(rules, entry.path, entry.depth + 1))
                    break
                except OSError as error:
                    unseen.append(SkippedPath(None, entry.path, f"cannot list it: {reason(error)}"))
        else:
            stack.pop()


def _is_foreign(snapshot: Snapshot, directory: str) -> bool:
    """Whether it is an inner repository or a worktree. A submodule is part of the project."""
    is_repository = snapshot.kind(f"{directory}/.git") is not None
    return is_repository and name_of(directory) not in snapshot.source.submodules_in(
        parent_of(directory)
    )
