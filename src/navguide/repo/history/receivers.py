"""Finds the files that gained another file's lines, without comparing every pair of files."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from navguide.repo.history import content

_MAX_RECEIVERS = 32
"""A line is indexed under at most this many files, so that boilerplate costs no quadratic time."""
_LEAST_ABSORBED, _LEAST_LINES = 0.8, 3
"""Of a file's lines, the share and the number that another must gain to have absorbed it."""
_LEAST_PART = 0.1
"""A file that gained this share of another's lines holds a part of it."""


class EditedFile(NamedTuple):
    path: str
    before: bytes
    after: bytes


class Receiver(NamedTuple):
    """A file that gained some of the lines that were sought."""

    path: str
    lines: frozenset[int]
    """The sought lines that the file gained."""
    total_gained: int
    is_identical: bool

    def has_absorbed(self, whole: frozenset[int]) -> bool:
        return len(self.lines) >= max(_LEAST_LINES, _LEAST_ABSORBED * len(whole))

    def is_copy(self, whole: frozenset[int]) -> bool:
        """True if the file holds nearly all of these lines, and they make up half of it."""
        is_mostly_these = len(self.lines) * 2 >= self.total_gained
        return self.is_identical or (self.has_absorbed(whole) and is_mostly_these)

    def is_part(self, whole: frozenset[int]) -> bool:
        """True if the file gained more of these lines than two files share by chance."""
        count = len(self.lines)
        is_large = count >= _LEAST_PART * len(whole) or count * 2 >= self.total_gained
        return is_large and count >= max(1, min(_LEAST_LINES, self.total_gained))


class LineIndex:
    """The lines that each of some files gained."""

    def __init__(self, changes: Iterable[EditedFile]) -> None:
        self._gained: dict[str, frozenset[int]] = {}
        self._by_line: defaultdict[int, list[str]] = defaultdict(list)
        self._by_content: defaultdict[int, list[str]] = defaultdict(list)
        for path, before, after in changes:
            self._gained[path] = content.lines(after) - content.lines(before)
            for line in self._gained[path]:
                if len(self._by_line[line]) < _MAX_RECEIVERS:
                    self._by_line[line].append(path)
            if after.strip() and not before:
                self._by_content[hash(after)].append(path)

    def receivers(self, text: bytes, lines: frozenset[int]) -> list[Receiver]:
        """Return the files that equal `text`, or that gained the most of these lines of it."""
        identical = self._by_content.get(hash(text), [])[:_MAX_RECEIVERS]
        votes = Counter(path for line in lines for path in self._by_line.get(line, ()))
        likeliest = sorted(votes, key=lambda path: (-votes[path], path))[:_MAX_RECEIVERS]
        return [
            Receiver(path, lines & self._gained[path], len(self._gained[path]), path in identical)
            for path in sorted({*identical, *likeliest})
        ]
