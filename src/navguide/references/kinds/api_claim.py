"""What the claims about a declaration share: its location, its parameters and its value."""

from abc import abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from navguide.code.api import SourceWord
from navguide.core.diagnostics import Span
from navguide.documents.fragments import Fragment, Located
from navguide.references.faults import StaleReference
from navguide.references.kinds.base import Kind, Proof
from navguide.references.kinds.symbol import SymbolKind, SymbolReference
from navguide.references.model import Reference, Resolved
from navguide.references.project_api import ProjectApi
from navguide.references.scope import Scope
from navguide.repo import triggers
from navguide.repo.resolution import Commit

_LONGEST_TYPED_LINE = 4000


@dataclass(frozen=True, slots=True)
class ApiClaim(Reference):
    """Its `span` is empty, because the same text is also a symbol, which is judged by itself."""

    subject: Located
    """The word at which a finding points."""

    @property
    def located(self) -> Located:
        return self.subject


Written = TypeVar("Written", bound=ApiClaim)


def start_of(word: Located) -> Span:
    return Span(word.span.line, word.span.column, word.span.column)


def is_generated(fragment: Fragment) -> bool:
    """Whether it stands so far into its line that no person wrote the line."""
    return any(run.column > _LONGEST_TYPED_LINE for run in fragment.runs[:1])


def located_in(fragment: Fragment, word: SourceWord) -> Located:
    return fragment.located(word.start, word.start + len(word.text))


def references_by_line(scope: Scope) -> dict[int, list[Reference]]:
    lines = defaultdict(list)
    for reference in scope.reading.references:
        lines[reference.span.line].append(reference)
    return dict(lines)


class ApiClaimKind(Kind[Written]):
    """History is asked only if today's code contradicts the claim."""

    reads_source = True

    @classmethod
    def triggers(cls, reference: Written) -> list[str]:
        return triggers.words(" ".join(reference.spellings))

    @property
    def project(self) -> ProjectApi:
        return self.repository.derived(ProjectApi)

    @property
    @abstractmethod
    def is_contradicted(self) -> bool:
        """For a claim that does not hold now: whether the code shows it false, not just unknown."""

    def resolve(self) -> Resolved | None:
        return Resolved() if self.repository.history.head and self.holder(None) else None

    @cached_property
    def proof(self) -> Proof | None:
        if not (self.repository.history.head and self.is_contradicted):
            return None
        held = self.scope.when_held(self.dated_text, self.holder)
        return Proof(*held) if held else None

    @property
    def is_claim(self) -> bool:
        return False

    def fault(self, *, is_error: bool, replacement: str | None) -> StaleReference:
        fault = super().fault(is_error=is_error, replacement=replacement)
        return replace(fault, span=self.reference.subject.span)

    def was_taken(self, target: str) -> bool:
        return False

    def references_on(self, line: int) -> list[Reference]:
        return self.scope.derived(references_by_line).get(line, [])

    def is_missing_symbol(self, name: str) -> bool:
        """Whether the kind "symbol" finds this name on this line gone, and so reports it."""
        return any(
            SymbolKind(each, self.scope).proof
            for each in self.references_on(self.reference.span.line)
            if isinstance(each, SymbolReference) and name in each.spellings
        )

    def text_through(self, other: Span) -> str:
        """The text from the subject to another word, or the subject's line if they are on two."""
        own = self.reference.subject.span
        line = self.scope.lines[own.line - 1]
        if other.line != own.line:
            return line.strip()
        return line[min(own.column, other.column) - 1 : max(own.end_column, other.end_column) - 1]

    def first_step(self, paths: Iterable[str], has_changed: Callable[[str], bool]) -> int | None:
        """Of the steps that changed the files since the proof, the first with such a state."""
        assert self.proof
        history, since = self.repository.history, self.proof.mention.position
        changes = {step for path in paths for step in history.changes(self.scope.from_top(path))}
        steps = sorted(step for step in changes if step > since)
        index = bisect_left(steps, True, key=lambda step: has_changed(history.state(step)))
        return steps[index] if index < len(steps) else None

    def commit_of(self, step: int | None) -> Commit | None:
        return None if step is None else self.repository.history.commit(step)
