"""A checker takes a document and a repository, and gives findings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast

from navguide.core.diagnostics import Diagnostic
from navguide.core.edits import Edit, edits_between
from navguide.repo.repository import Repository

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Document:
    path: str
    """In the repository. Empty for an editor's buffer that has no file."""
    text: str
    origin: Literal["found", "named", "editor"] = "found"
    _parsed: dict[object, Any] = field(default_factory=dict, repr=False, compare=False)
    _earlier: dict[object, Any] = field(default_factory=dict, repr=False, compare=False)

    def parsed(self, parse: Callable[[str, Value | None], Value]) -> Value:
        """Parse once for all checkers. The parser also gets its result from before an edit."""
        if parse not in self._parsed:
            self._parsed[parse] = parse(self.text, self._earlier.get(parse))
        return cast(Value, self._parsed[parse])

    def edited(self, text: str) -> "Document":
        return Document(self.path, text, self.origin, {}, self._parsed)

    def fix(self, title: str, new_text: str, *, is_proven: bool) -> "Fix":
        return Fix(title, edits_between(self.text, new_text), is_proven)


@dataclass(frozen=True, slots=True)
class Fix:
    title: str
    edits: tuple[Edit, ...]
    is_proven: bool
    """Only a proven fix is written unasked. An editor offers the others too."""


@dataclass(frozen=True, slots=True)
class Finding:
    diagnostic: Diagnostic
    fixes: Callable[[], Iterable[Fix]] = tuple
    """A function, because a fix may cost far more than its diagnostic."""


class Checker(ABC):
    @abstractmethod
    def documents(self, repository: Repository) -> Iterable[str]:
        """The paths to check when the user names none."""

    @abstractmethod
    def accepts(self, document: Document, repository: Repository) -> bool:
        """Asked of each document in a run, and of each that an editor opens."""

    @abstractmethod
    def check(self, document: Document, repository: Repository) -> Iterable[Finding]:
        """May raise InputRejected, for a document that is past a limit."""
