"""What the project's source files declare and export, now or in a state of history."""

from functools import cached_property, lru_cache
from os import fsdecode
from typing import NamedTuple

from navguide.code.api import Api, Symbol, api_of, may_declare
from navguide.code.languages import language_of
from navguide.code.names import stands_in_code
from navguide.code.roles import role_of
from navguide.code.source_files import SourceFiles
from navguide.core.paths import below, join
from navguide.references.source_words import SourceWords
from navguide.repo.history.diffs import is_commit
from navguide.repo.repository import Repository

_MAX_READ = 300
_MAX_PARSED = 12
"""A name that more files may declare does not identify one declaration."""
_MAX_MODULES = 60
"""How many modules are searched for a name that may be passed on by wildcards."""


class DeclaredSymbol(NamedTuple):
    path: str
    symbol: Symbol


class ProjectApi:
    """A state of None is now. Paths start at the root."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._prefix = repository.resolver.prefix
        self.words = repository.derived(SourceWords)
        self.files = lru_cache(maxsize=8)(self._files)

    def api(self, state: str | None, path: str) -> Api:
        return api_of(path, self.words.text(state, path))

    def symbols(self, state: str | None, path: str, name: str) -> list[Symbol]:
        """The file's declarations of the name."""
        return self.api(state, path).named(name) if name in self.words.text(state, path) else []

    def declarations(self, name: str, state: str | None = None) -> list[DeclaredSymbol]:
        """Those in the project's own code. Empty if there are too many to tell them apart."""
        return self.words.fact(_declarations_of, state, name)

    def main_declarations(self, name: str) -> list[DeclaredSymbol]:
        """Today's declarations in the product. Tests are read only if it lacks the name."""
        is_in_product = any(role_of(path) == "source" for path in self.words.holders(name))
        return self.words.fact(_declarations_of, None, name, "source" if is_in_product else "")

    def uses(self, path: str, name: str) -> bool:
        """Whether the name stands in the file's code now."""
        return stands_in_code(path, self.words.text(None, path), name)

    def offers(self, state: str | None, path: str, name: str) -> bool | None:
        """Whether the file declares or re-exports the name. None if that cannot be told."""
        paths, is_certain = [path], True
        for module in paths:
            api, language = self.api(state, module), language_of(module)
            if name in api.exports or api.named(name):
                return True
            is_hidden = api.has_errors and name in self.words.text(state, module)
            if is_hidden or api.exports_any_name or len(paths) > _MAX_MODULES:
                is_certain = False
                continue
            for written in api.exported_modules:
                assert language
                found = language.resolve_import(self.files(state), module, written)
                is_certain = is_certain and bool(found)
                paths += [each for each in found if each not in paths]
        return False if is_certain else None

    @cached_property
    def files_ever(self) -> SourceFiles:
        """Every path that history has, with the contents of today."""
        paths = self._repository.history.paths_below(self._prefix)
        return SourceFiles(self._from_root(paths), self._repository.read)

    def _files(self, state: str | None) -> SourceFiles:
        repository, history = self._repository, self._repository.history
        if state is None or not is_commit(state):
            paths = (entry.path for entry in repository.entries if entry.kind != "directory")
            return SourceFiles(paths, repository.read)
        records = history.tree_records(state)
        return SourceFiles(
            self._from_root([fsdecode(record.partition(b"\t")[2]) for record in records]),
            lambda path: history.read(state, join(self._prefix, path)) or b"",
        )

    def _from_root(self, paths: list[str]) -> list[str]:
        return [inside for path in paths if (inside := below(self._prefix, path))]


def _declarations_of(
    words: SourceWords, state: str | None, name: str, role: str = ""
) -> list[DeclaredSymbol]:
    holders = [path for path in words.holders(name, state) if role_of(path) != "vendored"]
    holders = [path for path in holders if role in ("", role_of(path))]
    if len(holders) > _MAX_READ:
        return []
    likely: dict[str, str] = {}
    for path in holders:
        language = language_of(path)
        if language and may_declare(language, text := words.text(state, path), name):
            likely[path] = text
    if len(likely) > _MAX_PARSED:  # Tests often have variables and stand-ins of the same name.
        likely = {path: text for path, text in likely.items() if role_of(path) == "source"}
    if len(likely) > _MAX_PARSED:
        return []
    return [
        DeclaredSymbol(path, symbol)
        for path, text in likely.items()
        for symbol in api_of(path, text).named(name)
        if not symbol.is_local
    ]
