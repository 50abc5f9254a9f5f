"""The content that arrived in a step or shortly before it, indexed by line."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache

from navguide.core.paths import name_of
from navguide.repo.history.diffs import Diff, is_commit
from navguide.repo.history.formats import extension_of, kindred_extensions
from navguide.repo.history.receivers import EditedFile, LineIndex, Receiver
from navguide.repo.history.timeline import History

_MAX_MISSING = 20
"""Git may need a new process after each missing blob. After this many, an index is cut short."""
_READS_BY_PATH = 200
"""Git searches a whole directory for each path. After so many reads, one listing is cheaper."""
_TEXTS_KEPT = 32
_SPARE_COPIES = 30
"""Earlier copies are sought among the newest files: one for each deleted file, and so many more."""


class Arrivals:
    """Each index is built on first use, so a file is read once and only if its kind is sought."""

    def __init__(self, history: History, position: int, diff: Diff) -> None:
        self._history = history
        self._position = position
        self._diff = diff
        self._reads = 0
        self._missing = 0
        self.read = lru_cache(maxsize=_TEXTS_KEPT)(self._read)
        self._blob_ids = cache(self._list_blobs)
        self._new_files = cache(self._index_new_files)
        self._edited_files = cache(self._index_edited_files)
        self._recent_files = cache(self._index_recent_files)
        self._recent_namesakes = cache(self._index_recent_namesakes)

    @property
    def lacks_blobs(self) -> bool:
        """True if the clone lacked a file that was asked for, so an answer may yet change."""
        return self._missing > 0

    def _read(self, state: str, path: str) -> bytes | None:
        if not is_commit(state):
            return self._history.read(state, path)
        self._reads += 1
        if self._reads <= _READS_BY_PATH:
            text = self._history.read(state, path)
        else:
            blob = self._blob_ids(state).get(path)
            text = next(self._history.blobs([blob])) if blob else None
        if text is None and path in self._blob_ids(state):
            self._missing += 1
        return text

    def new_files(self, path: str, text: bytes, lines: frozenset[int]) -> list[Receiver]:
        """Return the files that the step added with these lines of `path`."""
        indexes = map(self._new_files, sorted(kindred_extensions(path)))
        return [receiver for index in indexes for receiver in index.receivers(text, lines)]

    def edited_files(self, path: str, text: bytes, lines: frozenset[int]) -> list[Receiver]:
        """Return the modified and renamed files to which the step added these lines of `path`."""
        indexes = map(self._edited_files, sorted(kindred_extensions(path)))
        return [receiver for index in indexes for receiver in index.receivers(text, lines)]

    def earlier_files(self, path: str, text: bytes, lines: frozenset[int]) -> list[Receiver]:
        """Return the files that came after `path` did, and held these lines before the step."""
        indexes = [self._recent_namesakes(name_of(path))]
        if extension := posixpath.splitext(path)[1]:
            indexes.append(self._recent_files(extension))
        birth = self._birth(path)
        found = {other.path: other for index in indexes for other in index.receivers(text, lines)}
        return [other for other in found.values() if self._birth(other.path) > birth]

    def _index_new_files(self, extension: str) -> LineIndex:
        return LineIndex(self._changes(self._added[extension], self._diff.after, {}))

    def _index_edited_files(self, extension: str) -> LineIndex:
        return LineIndex(self._changes(self._edited[extension], self._diff.after, self._sources))

    def _index_recent_files(self, extension: str) -> LineIndex:
        return self._index_newest(self._history.paths_ending_in((extension,)))

    def _index_recent_namesakes(self, name: str) -> LineIndex:
        return self._index_newest(self._history.names.named(name))

    def _index_newest(self, paths: list[str]) -> LineIndex:
        births = {path: self._birth(path) for path in paths if path not in self._diff.deleted}
        held = sorted((path for path in births if births[path] >= 0), key=lambda p: -births[p])
        newest = held[: len(self._diff.deleted) + _SPARE_COPIES]
        return LineIndex(self._changes(newest, self._diff.before, {}))

    def _birth(self, path: str) -> int:
        """Return the position at which a file last came, or -1 if it was absent at the step."""
        events = [event for event in self._history.events(path) if event[0] < self._position]
        position, went = events[-1] if events else (-1, True)
        return -1 if went else position

    def _changes(
        self, paths: list[str], state: str, sources: dict[str, str]
    ) -> Iterator[EditedFile]:
        """Read files in a state. `sources` has the paths that they had before the step."""
        limit = self._missing + _MAX_MISSING
        for path in paths:
            before = self.read(self._diff.before, sources[path]) if path in sources else b""
            if (after := self.read(state, path)) and after != before:
                yield EditedFile(path, before or b"", after)
            if self._missing >= limit:
                return

    @cached_property
    def _sources(self) -> dict[str, str]:
        renamed = {new: old for old, new in self._diff.renamed.items()}
        return renamed | {path: path for path in self._diff.modified}

    @cached_property
    def _added(self) -> defaultdict[str, list[str]]:
        return _by_extension(self._diff.added)

    @cached_property
    def _edited(self) -> defaultdict[str, list[str]]:
        return _by_extension(self._sources)

    def _list_blobs(self, commit: str) -> dict[str, str]:
        """Return the id of each file of a commit, by path. Submodules are left out."""
        records = (record.partition(b"\t") for record in self._history.tree_records(commit))
        return {
            os.fsdecode(path): header.split()[-1].decode()
            for header, _, path in records
            if b" blob " in header
        }


def _by_extension(paths: Iterable[str]) -> defaultdict[str, list[str]]:
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for path in sorted(paths):
        groups[extension_of(path)].append(path)
    return groups
