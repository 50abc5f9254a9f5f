"""A checker takes a document and a repository, and gives findings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast

from navguide.core.diagnostics import Diagnostic
from navguide.core.edits import Edit, applied, edits_between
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


@dataclass(frozen=True, slots=True)
class Policy:
    """What a repair may do."""

    prune: bool = False
    """Remove the lines of what is gone."""
    ignored: Container[str] = ()
    """Codes whose faults are left as they are."""

    def edits(self, findings: Iterable[Finding]) -> list[Edit]:
        wanted = (each for each in findings if each.diagnostic.code not in self.ignored)
        fixes = (next((fix for fix in each.fixes() if fix.is_proven), None) for each in wanted)
        return [edit for fix in fixes if fix for edit in fix.edits]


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

    def repair(self, document: Document, repository: Repository, policy: Policy) -> str:
        """The text with every proven fix."""
        return applied(document.text, policy.edits(self.check(document, repository)))
