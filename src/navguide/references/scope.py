"""One document's view of the repository: where its paths may start, and what it once held."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import TypeVar

from navguide.agents.table import is_instruction_file
from navguide.checks.model import Finding, Fix
from navguide.core.edits import Edit, replacing
from navguide.core.paths import ancestors, below, join, parent_of, resolved
from navguide.references.selection import imported_documents
from navguide.references.faults import StaleReference
from navguide.references.model import Located
from navguide.repo.history.provenance import Mention, Provenance
from navguide.repo.repository import Repository

Value = TypeVar("Value")
_MANIFESTS = {
    *("package.json", "pyproject.toml", "setup.py", "Cargo.toml", "go.mod", "Gemfile", "pom.xml"),
    *("build.gradle", "build.gradle.kts", "Package.swift", "composer.json", "SKILL.md"),
}
_MAX_PROOFS = 3


class Scope:
    """Paths are relative to the root."""

    def __init__(self, path: str, repository: Repository) -> None:
        self.path = path
        self.home = parent_of(path)
        self.repository = repository
        self.named_bases = cache(self._named_bases)

    @cached_property
    def owner(self) -> str:
        """The directory that a document in `.claude/` or `.cursor/rules/` speaks for."""
        return f"/{self.home}".partition("/.")[0][1:]

    @cached_property
    def bases(self) -> list[str]:
        """Where any path may start: at the document, the packages around it, or the root."""
        packages = (each for each in reversed(ancestors(self.path)) if self._is_package(each))
        return list(dict.fromkeys([self.home, self.owner, *packages, ""]))

    @cached_property
    def is_for_agents(self) -> bool:
        """A README also speaks of its users' files, and its `@name` is a person or a package."""
        return is_instruction_file(self.path) or self.path in self.repository.derived(
            imported_documents
        )

    def _is_package(self, directory: str) -> bool:
        return any(self.repository.files.kind(join(directory, name)) for name in _MANIFESTS)

    def _named_bases(self, written: tuple[str, ...]) -> list[str]:
        """The directories that lead up to a reference, nearest first. A file stands for its own."""
        if not written:
            return []
        outer, text = self.named_bases(written[:-1]), written[-1]
        starts = [""] if text.startswith("/") else [*outer, *self.bases]
        paths = [each for start in starts if (each := resolved(start, text)) is not None]
        endings = self.repository.names.ending_with(text.strip("/"))
        for path in [*paths, *(endings if len(endings) == 1 else ())]:
            if found := self.repository.find(path):
                base = path if found.kind == "directory" else parent_of(path)
                return list(dict.fromkeys([base, *outer]))
        return outer

    def is_out_of_sight(self, path: str) -> bool:
        """Whether git ignores it, or this checkout cannot show it."""
        repository = self.repository
        if repository.is_expected_absent(path, is_directory=False):
            return True
        _ = repository.entries
        if any(below(each.path, path) is not None for each in repository.unseen):
            return True
        return repository.is_ignored(path, is_directory=True)

    @cached_property
    def provenance(self) -> Provenance:
        return Provenance(self.repository.history, self.from_top(self.path), is_instruction_file)

    def from_top(self, path: str) -> str:
        return join(self.repository.resolver.prefix, path)

    def from_root(self, paths: Iterable[str]) -> list[str]:
        """Those of git's paths that lie below the root."""
        return list(filter(None, (below(self.repository.resolver.prefix, e) for e in paths)))

    def read_at(self, state: str, path: str) -> bytes | None:
        return self.repository.history.read(state, self.from_top(path))

    def proof(self, text: str, path: str) -> Mention | None:
        """A state in which the document held the text, while a path that has gone was there."""
        departures = self.repository.resolver.departures(path)
        for position in departures[:_MAX_PROOFS]:
            if found := self.provenance.just_before(text, position):
                return found
        # The path may have gone on one branch while the text was written on another.
        first = self.provenance.first(text) if departures else None
        return first if first and self.read_at(first.state, path) is not None else None

    def when_held(
        self, text: str, ask: Callable[[Mention], Value | None]
    ) -> tuple[Mention, Value] | None:
        """Asks of the states in which the text was first written, and last left standing."""
        for find in (self.provenance.first, self.provenance.last):
            if (mention := find(text)) and (answer := ask(mention)):
                return mention, answer
        return None


def scope_of(path: str, repository: Repository) -> Scope:
    """Shared by the checkers of one document, so that its past is read once."""
    return repository.derived(_scopes)(path)


def _scopes(repository: Repository) -> Callable[[str], Scope]:
    return lru_cache(maxsize=2)(lambda path: Scope(path, repository))


def finding(
    fault: StaleReference,
    changes: Sequence[tuple[Located, str]] = (),
    offers: Iterable[tuple[Located, str]] = (),
) -> Finding:
    """`changes` together are the proven repair. Each of `offers` is a guess."""

    def edit(old: Located, new: str) -> Edit:
        return replacing(old.span, new)

    fixes = [Fix(f"Change to '{new}'", (edit(old, new),), is_proven=False) for old, new in offers]
    if changes:
        edits = tuple(edit(*each) for each in changes)
        fixes.insert(0, Fix(f"Change to '{changes[0][1]}'", edits, is_proven=True))
    return Finding(fault, fixes.copy)
