"""Tells a command's options, and their values, from the words that may name a task."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from navguide.references.syntax import Word


@dataclass(frozen=True, slots=True)
class Options:
    """One program's options. Each field lists options with spaces between them."""

    flags: str = ""
    """These options take no value."""
    valued: str = ""
    """These options take one value."""
    directory: str = ""
    """The value is the directory in which the program looks for its file."""
    package: str = ""
    """The value selects workspace members."""
    unchecked: str = ""
    """With one of these options the command runs no task, or none that must be in our files."""
    optional: str = ""
    """These options may take one value, as in `make -j` and `make -j 8`."""
    pairs: str = ""
    """These options take two values."""
    lists: str = ""
    """These options take all words up to the next option."""

    def arity(self, option: str) -> int | None:
        """How many values must follow the option. None if that is unknown, or may vary."""
        by_arity = (
            f"{self.flags} {self.unchecked} -h --help --version",
            f"{self.valued} {self.directory} {self.package} {self.lists}",
            self.pairs,
        )
        known = (arity for arity, names in enumerate(by_arity) if option in names.split())
        return next(known, 0 if option.startswith("--no-") else None)


class Operand(NamedTuple):
    word: Word
    is_sure: bool
    """False after an unknown option, because the word may be that option's value."""


class CommandLine:
    """Reads a command from left to right.

    Many runners pass the words after the task on to that task. So an option counts only once the
    runner has asked for an operand that follows the option.
    """

    def __init__(self, arguments: list[Word], options: Options) -> None:
        self._rest = deque(arguments)
        self._options = options
        self._seen: list[tuple[str, list[Word]]] = []

    def operand(self) -> Operand | None:
        """The next word that is neither an option nor its value. Nothing after `--` counts."""
        is_sure = True
        while self._rest and self._rest[0].text != "--":
            word = self._rest.popleft()
            if not word.text.startswith("-"):
                return Operand(word, is_sure)
            is_sure = self._read_option(word)
        return None

    def operands(self) -> list[Operand]:
        """Read to the end of the command."""
        return list(iter(self.operand, None))

    def has(self, options: str) -> bool:
        return any(option in options.split() for option, _ in self._seen)

    def values(self, options: str) -> list[Word]:
        wanted = options.split()
        return [word for option, words in self._seen if option in wanted for word in words]

    @property
    def rest(self) -> list[Word]:
        """The words that are not read yet."""
        return list(self._rest)

    @property
    def is_unchecked(self) -> bool:
        return self.has(f"{self._options.unchecked} -h --help --version")

    @property
    def directory(self) -> str | None:
        directories = self.values(self._options.directory)
        return directories[-1].text if directories else None

    @property
    def packages(self) -> list[Word]:
        return self.values(self._options.package)

    def _read_option(self, word: Word) -> bool:
        """Return False if the next word may belong to the option."""
        name, equals, _ = word.text.partition("=")
        if name.startswith("--") or self._options.arity(name) is not None:
            return self._record(name, _rest_of(word, len(name) + 1) if equals else None)
        # Short options may be joined, and a value may follow at once: `-kC docs`, `-Cdocs`.
        for end, letter in enumerate(word.text[1:], 2):
            arity = self._options.arity(f"-{letter}")
            if arity != 0:
                takes_value = arity or f"-{letter}" in self._options.optional.split()
                attached = _rest_of(word, end) if takes_value and word.text[end:] else None
                return self._record(f"-{letter}", attached) or bool(equals)
            self._record(f"-{letter}", None)
        return True

    def _record(self, option: str, attached: Word | None) -> bool:
        arity = self._options.arity(option)
        values = [attached] if attached else []
        takes_list = option in self._options.lists.split() and not attached
        while self._rest and (
            not self._rest[0].text.startswith("-") if takes_list else len(values) < (arity or 0)
        ):
            values.append(self._rest.popleft())
        self._seen.append((option, values))
        return arity is not None or attached is not None


def _rest_of(word: Word, offset: int) -> Word:
    """The value in `--filter="web"`, without its quotes."""
    text = word.text[offset:]
    if len(text) > 1 and text[0] == text[-1] in "\"'":
        return Word(text[1:-1], word.start + offset + 1)
    return Word(text, word.start + offset)


def parts_of(word: Word, pattern: str) -> Iterator[Word]:
    """Each match of the pattern in a word, with its place in the command."""
    for match in re.finditer(pattern, word.text):
        yield Word(match[0], word.start + match.start())
