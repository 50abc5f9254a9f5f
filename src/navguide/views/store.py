"""A workspace's state: lock, reload, change, record the intent, carry it out, record that."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from navguide.core.locks import locked
from navguide.core.paths import parent_of
from navguide.core.writes import confined_path, remove_scratch_files, write_atomically
from navguide.views import manifest
from navguide.views.copies import remove_tree
from navguide.views.layout import PEER_STATE, STATE, Layout, Node
from navguide.views.materialize import Materializer
from navguide.views.results import BadArgument, NoSuchEntry
from navguide.views.snapshots import SnapshotWorkspace
from navguide.views.trust import checked, refuse_links, repository_that_tracks


@contextmanager
def _without_collections() -> Iterator[None]:
    """A layout is many small objects, all in use. Looking for garbage would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Store:
    def __init__(self, workspace: str) -> None:
        self.workspace = workspace
        self.state = os.path.join(workspace, STATE)
        self.manifest = os.path.join(self.state, "manifest.json")
        self._peers = os.path.join(workspace, PEER_STATE)
        self._refuse_links()

    @property
    def exists(self) -> bool:
        return os.path.exists(self.manifest) or os.path.exists(f"{self._peers}/manifest.json")

    def create(self, strategy: str) -> None:
        os.makedirs(self.state, exist_ok=True)
        with locked(self.state):
            if self.exists:
                raise BadArgument(f"'{self.workspace}' is a workspace already")
            self._keep_out_of_git()
            manifest.save(self.manifest, Layout(strategy))

    def read(self) -> Layout:
        """The layout, for a command that changes nothing and so may lack the right to."""
        home = self.state if os.path.exists(self.manifest) else self.workspace
        if not self.exists or os.access(home, os.W_OK):
            with self.opened() as layout:
                return layout
        if home == self.state:
            return self._load()
        return self._load_peers()

    @contextmanager
    def opened(self) -> Iterator[Layout]:
        """The current layout, under the lock, with any interrupted work finished."""
        if not self.exists:
            raise NoSuchEntry(f"'{self.workspace}' is no workspace; 'navguide view init' makes one")
        self._refuse_links()
        os.makedirs(self.state, exist_ok=True)
        with locked(self.state), _without_collections():
            remove_scratch_files(self.state)
            remove_tree(f"{self.state}/scratch")
            if not os.path.exists(self.manifest):
                self._import()
            layout = self._load()
            if layout.unfinished:
                work = Materializer(self.workspace, layout)
                self._finish(work, layout, work.pending())
                layout.blocked = {p for p, node in layout.root.walk() if node.held_at != p}
            yield layout

    def commit(
        self, layout: Layout, *, strict: bool = True, is_changed: bool = True
    ) -> Materializer:
        """If `strict`, a foreign file in the way stops the whole change."""
        work = Materializer(self.workspace, layout)
        if not (is_changed or layout.blocked):
            return work
        layout.prune()
        pending = work.pending()
        exists = cache(lambda folder: os.path.lexists(self.workspace + folder))
        for path, node in pending if strict else ():
            is_new = node.held_at != path and path not in layout.blocked
            if is_new and exists(parent_of(path)) and (why := work.obstacle(path, node)):
                raise BadArgument(f"'{path}': {why}")
        if pending or layout.leftovers:
            layout.unfinished = True
            manifest.save(self.manifest, layout)
            self._finish(work, layout, pending)
        elif is_changed:
            manifest.save(self.manifest, layout)
        return work

    def _finish(self, work: Materializer, layout: Layout, pending: list[tuple[str, Node]]) -> None:
        work.run(pending)
        manifest.save(self.manifest, layout)

    def _import(self) -> None:
        """Our manifest comes last, so an interrupted import starts again."""
        layout, top = self._load_peers(), repository_that_tracks(self.workspace, PEER_STATE)
        self._keep_out_of_git()
        remove_tree(f"{self.state}/snapshots")
        for file in sorted(Path(self._peers).glob("snapshots/*/manifest.json")):
            home = str(file.parent)
            refuse_links(self._peers, "snapshots", file.parent.name, file.name)

            def content_of(path: str, node: object, home: str = home) -> str:
                return confined_path(top, home + path) if top else os.path.realpath(home + path)

            frozen = manifest.load_peers(str(file), home)
            for path, node in list(frozen.root.walk()):
                if node.children is None and not os.path.exists(home + path):
                    node.detach()  # The peer's snapshots lose a file when its copy moves.
            SnapshotWorkspace(self.workspace, file.parent.name)._create(frozen, content_of)
        manifest.adopt_copies(layout, self.workspace)
        manifest.save(self.manifest, layout)

    def _load(self) -> Layout:
        return checked(manifest.load(self.manifest), self.workspace, STATE)

    def _load_peers(self) -> Layout:
        refuse_links(self._peers, "manifest.json")
        layout = manifest.load_peers(f"{self._peers}/manifest.json", self.workspace)
        return checked(layout, self.workspace, PEER_STATE)

    def _refuse_links(self) -> None:
        for name in ("manifest.json", "snapshots", "stage", "scratch", "kept"):
            refuse_links(self.state, name)

    def _keep_out_of_git(self) -> None:
        """The state holds this machine's paths, which are of no use in a clone."""
        write_atomically(f"{self.state}/.gitignore", b"*\n", root=self.state, durable=False)
