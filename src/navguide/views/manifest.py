"""The layout on disk, and the import of one that agentdir wrote."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from navguide.core.paths import within
from navguide.core.writes import write_atomically
from navguide.views.copies import is_equal
from navguide.views.layout import Layout, Mapping, Node, Stamp, virtual
from navguide.views.results import WorkspaceError

VERSION = 1
STRATEGIES = ("reflink", "symlink", "virtual")


def save(file: str, layout: Layout) -> None:
    layout.updated = int(time.time())
    rows = [
        (
            path,
            n.children is not None,
            n.source,
            n.origin,
            n.stamp,
            n.implied,
            n.held_at,
            n.copy,
            n.outdated,
        )
        for path, n in layout.root.walk()
    ]
    manifest = {
        "version": VERSION,
        "strategy": layout.strategy,
        "updated": layout.updated,
        "unfinished": layout.unfinished,
        "mappings": {key: asdict(each) for key, each in layout.mappings.items()},
        "leftovers": layout.leftovers,
        "entries": rows,
    }
    text = json.dumps(manifest, separators=(",", ":"), check_circular=False)
    write_atomically(file, text.encode(), root=os.path.dirname(file))


def load(file: str) -> Layout:
    with _reading(file) as manifest:
        layout = Layout(
            manifest["strategy"], unfinished=manifest["unfinished"], updated=manifest["updated"]
        )
        layout.leftovers = [
            (_safe(path), copy and Stamp(*copy)) for path, copy in manifest["leftovers"]
        ]
        for key, each in manifest["mappings"].items():
            removed = {source: Stamp(*stamp) for source, stamp in each["removed"].items()}
            layout.mappings[key] = Mapping(**{**each, "removed": removed})
        folders: dict[str, Node] = {}
        for path, is_folder, source, origin, stamp, implied, held_at, copy, outdated in manifest[
            "entries"
        ]:
            if held_at != path and path:
                held_at = held_at and _safe(held_at)
                layout.blocked.add(path)
            if copy and not isinstance(copy[2], int):  # The inode names a file in the stage.
                raise ValueError(copy)
            node = Node(
                {} if is_folder else None,
                source,
                origin,
                Stamp._make(stamp),
                implied,
                held_at,
                copy and Stamp._make(copy),
                outdated,
            )
            if path:
                home, _, name = path.rpartition("/")
                if not home or name in ("", ".", "..") or os.sep in name:
                    _safe(path)
                folders[home].attach(name, node)
            if is_folder:
                folders[path] = node
        layout.root = folders[""]
        return layout


def load_peers(file: str, workspace: str) -> Layout:
    """Until `adopt_copies` has compared them, the copies count as edited."""
    with _reading(file) as manifest:
        layout = Layout(manifest["strategy"] if manifest["strategy"] in STRATEGIES else "reflink")
        for number, each in enumerate(manifest["source_roots"]):
            source = os.path.realpath(each["source_path"])
            layout.mappings[str(number)] = Mapping(
                source, virtual(each["virtual_mount"]), os.path.isfile(source)
            )
        roots = dict(layout.mappings)
        for each in sorted(manifest["entries"], key=lambda each: each["virtual_path"].split("/")):
            path, facts = virtual(each["virtual_path"]), each["metadata"]
            node = Node({} if facts["entry_type"] == "Directory" else None) if path else layout.root
            node.stamp = Stamp(facts["size_bytes"], facts["mtime_ns"])
            if each["source_path"]:
                node.source = os.path.realpath(each["source_path"])
                holders = (
                    key
                    for key, root in roots.items()
                    if within(root.source, node.source) is not None
                )
                node.origin = next(holders, None) or str(len(layout.mappings))
                layout.mappings.setdefault(
                    node.origin, Mapping(node.source, path, node.children is None)
                )
            if path:
                layout.put(path, node)
        for path, node in layout.root.walk():
            if path and os.path.lexists(workspace + path) and layout.strategy != "virtual":
                node.held_at = path
                node.copy = None if node.children is not None else Stamp()
        return layout


def adopt_copies(layout: Layout, workspace: str) -> None:
    """The copies that agentdir made become ours, if they are equal to their sources."""
    for path, node in layout.root.walk():
        if node.copy and is_equal(node.source or "", workspace + path):
            node.copy = Stamp.of(os.lstat(workspace + path), trusted=True)


@contextmanager
def _reading(file: str) -> Iterator[Any]:
    try:
        with open(file, "rb") as stream:
            manifest = json.load(stream)
        if manifest["version"] != VERSION:
            raise WorkspaceError(f"'{file}' has version {manifest['version']}; we read {VERSION}")
        yield manifest
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError) as error:
        raise WorkspaceError(f"'{file}' is damaged ({error!r})") from None


def _safe(path: str) -> str:
    if virtual(path) != path:
        raise ValueError(path)
    return path
