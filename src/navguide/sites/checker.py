"""Site indexes, for the runner."""

import os
from collections.abc import Iterator
from importlib.util import find_spec

from navguide.checks.model import Checker, Document, Finding
from navguide.core.paths import name_of, parent_of
from navguide.repo.repository import Repository

_NAMES = ("agents.json", "agents.xml", "agents.md", "agents.txt")


class SiteChecker(Checker):
    needs = frozenset({"source"})

    def documents(self, repository: Repository) -> list[str]:
        return [path for name in _NAMES for path in repository.names.named(name) if _is_index(path)]

    def accepts(self, document: Document, repository: Repository) -> bool:
        return _is_index(document.path) and bool(repository.directory and find_spec("jsonschema"))

    def check(self, document: Document, repository: Repository) -> Iterator[Finding]:
        from navguide.sites.load import check_files, index_files

        home = os.path.join(repository.directory or "", parent_of(document.path))
        own = os.path.join(home, name_of(document.path))
        files = dict(index_files(home, lambda skipped: None)) | {own: document.text.encode()}
        for report in check_files(files.items(), None):
            yield from map(Finding, report.diagnostics if report.file == own else ())


def _is_index(path: str) -> bool:
    return name_of(path) in _NAMES and name_of(parent_of(path)) == ".well-known"
