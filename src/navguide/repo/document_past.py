"""What one document once held, and what the repository looked like at that time."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TypeVar

from navguide.core.paths import below, join, parent_of
from navguide.repo.history.provenance import Mention, Provenance
from navguide.repo.repository import Repository

Value = TypeVar("Value")
_MAX_PROOFS = 3


class DocumentPast:
    """Paths are relative to the root. `is_kin` picks the files that the document may copy."""

    def __init__(self, path: str, repository: Repository, is_kin: Callable[[str], bool]) -> None:
        self.path = path
        self.home = parent_of(path)
        self.repository = repository
        self._is_kin = is_kin

    @cached_property
    def provenance(self) -> Provenance:
        return Provenance(self.repository.history, self.from_top(self.path), self._is_kin)

    def from_top(self, path: str) -> str:
        """The path as git spells it, from the top of the repository."""
        return join(self.repository.resolver.prefix, path)

    def from_root(self, paths: Iterable[str]) -> list[str]:
        """Those of git's paths that lie below the root."""
        return list(filter(None, (below(self.repository.resolver.prefix, e) for e in paths)))

    def read_at(self, state: str | None, path: str) -> bytes | None:
        """A file's content in a state of history, or with None as it is now."""
        if state is not None:
            return self.repository.history.read(state, self.from_top(path))
        try:
            return self.repository.read(path)
        except OSError:
            return None

    def mention_beside(self, text: str, path: str) -> Mention | None:
        """A state in which the document held the text, while a path that has gone was there."""
        departures = self.repository.resolver.departures(path)
        for position in departures[:_MAX_PROOFS]:
            if found := self.provenance.just_before(text, position):
                return found
        # The path may have gone on one branch while the text was written on another.
        first = self.provenance.first(text) if departures else None
        return first if first and self.read_at(first.state, path) is not None else None

    def when_held(
        self, text: str, ask: Callable[[str], Value | None]
    ) -> tuple[Mention, Value] | None:
        """Call `ask` on the state that added the text, then on the document's last commit.

        Returns the first answer, with the mention that it belongs to.
        """
        for find in (self.provenance.first, self.provenance.last):
            if (mention := find(text)) and (answer := ask(mention.state)):
                return mention, answer
        return None
