"""Since when a document has held a text, followed through renames and copies of the document."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from navguide.core.paths import parent_of
from navguide.core.text import decode_leniently
from navguide.repo.git import GitError
from navguide.repo.history.timeline import History

_WORD = re.compile(r"\w+")
_MAX_SOURCES = 12
_MAX_COPIES = 8
_MAX_COMPARED = 500


class Mention(NamedTuple):
    position: int
    state: str
    """For `History.read`."""
    path: str
    passage: str
    """The line that held the text, among its neighbours."""


class _Version:
    """A document in one state, indexed so that a question costs the same however long it is."""

    def __init__(self, content: bytes | None) -> None:
        self._lines = decode_leniently(content or b"").splitlines()

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for number, line in enumerate(self._lines):
            for word in set(_WORD.findall(line)):
                index.setdefault(word, []).append(number)
        return index

    def passage(self, text: str) -> str | None:
        number = self._number(text)
        return None if number is None else "\n".join(self._lines[max(0, number - 3) : number + 4])

    def line(self, text: str) -> str | None:
        number = self._number(text)
        return None if number is None else self._lines[number].strip()

    def count(self, line: str) -> int:
        return self._counts[line]

    def reworded(self, line: str, newer: "_Version") -> str | None:
        """The line of this version that most likely became that line of the newer version."""
        lost = [each for each in self._counts if each and not newer.count(each)]
        return next(iter(get_close_matches(line, lost[:_MAX_COMPARED], 1, cutoff=0)), None)

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(map(str.strip, self._lines))

    def _number(self, text: str) -> int | None:
        rarest = min(
            (self._index.get(word, []) for word in _WORD.findall(text)), key=len, default=[]
        )
        return next((number for number in rarest if _holds(self._lines[number], text)), None)


def _holds(line: str, text: str) -> bool:
    start = line.find(text)
    while start >= 0:
        neighbours = line[max(0, start - 1) : start] + line[start + len(text) :][:1]
        if not re.search(r"[^\W_]|-", neighbours):
            return True
        start = line.find(text, start + 1)
    return False


class Provenance:
    """Paths start at git's top. `is_kin` picks the files that a document may be a copy of."""

    def __init__(self, history: History, path: str, is_kin: Callable[[str], bool]) -> None:
        self._history = history
        self._path = path
        self._is_kin = is_kin
        self._version = cache(lambda state, path: _Version(history.read(state, path)))
        self._changes = cache(history.changes)
        self._trail = cache(self._trail_of)
        self._sources = cache(self._sources_of)

    def first(self, text: str) -> Mention | None:
        """None if no state that git or the disk knows has held it."""
        return next(reversed(self._trail(text)), None)

    def writing_of(self, text: str, line: str) -> Mention | None:
        """The step that put the text into this line, followed back through rewordings of the line.

        `first` would find the text anywhere in the document. None if no known state has the line,
        or if the document has equal lines of different ages.
        """
        found, path, line, end = None, self._path, line.strip(), len(self._history)
        while (position := self._step_that_added(line, path, end)) is not None:
            state = self._history.state(position)
            found = self._mention(text, path, position, state)
            before = self._history.states_before(position)[0]
            newer, older = self._version(state, path), self._version(before, path)
            if older.count(line):
                return None
            if found and not older.line(text) and (source := self._source(text, found)):
                path, older = source, self._version(before, source)
            earlier = line if older.count(line) else older.reworded(line, newer)
            if earlier is None or not _holds(earlier, text):
                break
            line, end = earlier, position
        return found

    def _step_that_added(self, line: str, path: str, end: int) -> int | None:
        history, changes = self._history, self._changes(path)
        for position in reversed(changes[: bisect_left(changes, end)]):
            count = self._version(history.state(position), path).count(line)
            parents = (self._version(state, path) for state in history.states_before(position))
            if count and all(parent.count(line) < count for parent in parents):
                return position
        return None

    def last(self, text: str) -> Mention | None:
        """At the last commit that changed the document."""
        position = max(self._history.edits(self._path), default=None)
        if position is None:
            return None
        return self._mention(text, self._path, position, self._history.state(position))

    def just_before(self, text: str, position: int) -> Mention | None:
        """In the state that the step at `position` started from."""
        states = self._history.states_before(position)
        for path in self._names(text):
            for state in states:
                if found := self._mention(text, path, position - 1, state):
                    return found
        return None

    def earlier_homes(self, text: str) -> Iterator[tuple[str, Mention]]:
        """Each directory in which the document held the text, with its first mention after that."""
        for later, earlier in pairwise(self._trail(text)):
            if parent_of(earlier.path) != parent_of(later.path):
                yield parent_of(earlier.path), later

    def _names(self, text: str) -> Iterator[str]:
        yield self._path
        yield from (each.path for each in self._trail(text)[1:])

    def _mention(self, text: str, path: str, position: int, state: str) -> Mention | None:
        passage = self._version(state, path).passage(text)
        return None if passage is None else Mention(position, state, path, passage)

    def _trail_of(self, text: str) -> list[Mention]:
        """Where the text came into this document, then into each one that it was taken from."""
        trail: list[Mention] = []
        path: str | None = self._path
        end = len(self._history)
        while path is not None and len(trail) < _MAX_COPIES:
            if (found := self._arrival(text, path, end)) is None:
                break
            trail.append(found)
            path, end = self._source(text, found), found.position
        return trail

    def _arrival(self, text: str, path: str, end: int) -> Mention | None:
        changes = self._changes(path)
        count = bisect_left(changes, end)

        def at(position: int) -> Mention | None:
            return self._mention(text, path, position, self._history.state(position))

        index = bisect_left(changes, True, hi=count, key=lambda each: at(each) is not None)
        return at(changes[index]) if index < count else None

    def _source(self, text: str, found: Mention) -> str | None:
        """A renamed document need only hold the text. Any other must hold the whole line."""
        state, renamed, others = self._sources(found.position, found.path)
        if renamed:
            return renamed
        line = self._version(found.state, found.path).line(text)
        return next(
            (each for each in others if self._version(state, each).line(text) == line), None
        )

    def _sources_of(self, position: int, path: str) -> tuple[str, str | None, list[str]]:
        history = self._history
        if not position:
            return "", None, []
        try:
            diff = history.diff(position, path)
        except GitError:
            return "", None, []
        renamed = next((old for old, new in diff.renamed.items() if new == path), None)
        touched = sorted(e for e in diff.modified | diff.deleted if e.endswith((".md", ".mdc")))
        kin = (each for each in self._kin if history.held(each, position))
        others = [each for each in dict.fromkeys([*kin, *touched]) if each != path]
        return diff.before, renamed, others[:_MAX_SOURCES]

    @cached_property
    def _kin(self) -> list[str]:
        home = parent_of(self._path)
        found = filter(self._is_kin, self._history.paths_below(home))
        return sorted(found, key=lambda path: path.count("/"))[: _MAX_SOURCES // 2]
