"""An editor's slower questions, which read history. One thread at a time may ask them."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from navguide.app.checkers import CHECKERS, checkers_without
from navguide.app.editor import Buffer, open_buffer
from navguide.checks.model import Document, Finding
from navguide.checks.runner import check, documents_of, read_document, references
from navguide.core import disk
from navguide.core.diagnostics import Span
from navguide.core.edits import Edit
from navguide.core.errors import NavguideError
from navguide.core.paths import OUR_FILES, below, join, name_of
from navguide.repo.repository import Repository


class Checked(NamedTuple):
    findings: list[Finding]
    answers: dict[tuple[str, str], Any]
    """What the disk said, to tell when the findings are outdated."""


class OpenDocuments:
    """Keeps what it has learnt of each repository for as long as the disk is unchanged."""

    def __init__(self) -> None:
        self._repositories: dict[str | None, Repository] = {}

    def forget(self) -> None:
        self._repositories = {}
        gc.collect()

    def _repository(self, buffer: Buffer) -> Repository:
        known = self._repositories.get(buffer.top)
        if known is None or not disk.unchanged(known.files.source.disk_reads.answers):
            known = self._repositories[buffer.top] = buffer.repository()
            gc.collect()  # The old repository and its caches refer to each other.
        return known

    def check(self, buffer: Buffer) -> Checked | None:
        """The findings of every checker, or None if the quick ones have said all."""
        document, repository = buffer.document, self._repository(buffer)
        slow = (each for each in CHECKERS if "history" in each.needs)
        with suppress(NavguideError):  # The settings may be half typed.
            settings = repository.lint_settings
            if (
                buffer.top
                and not settings.excludes(document.path)
                and any(each.accepts(document, repository) for each in slow)
            ):
                found = check(document, repository, CHECKERS) or ()
                kept = [e for e in found if e.diagnostic.code not in settings.ignore]
                return Checked(kept, dict(repository.files.source.disk_reads.answers))
        return None

    def links(self, buffer: Buffer) -> list[tuple[Span, str]]:
        """Each reference that leads to a file, with that file."""
        document, repository = buffer.document, self._repository(buffer)
        found = ((e.span, e.target) for e in references(document, repository, CHECKERS) if e.target)
        files = ((span, path) for span, path in found if repository.files.kind(path) != "directory")
        return [(span, repository.files.source.system_path(path)) for span, path in files]

    def edits_for_renames(
        self, renames: Mapping[str, str], opened: Mapping[str, Buffer]
    ) -> Iterator[tuple[str, Buffer, list[Edit]]]:
        """Each document that names a renamed path, by its real file. `opened` is keyed alike."""
        for buffer in {(b := open_buffer(old, "")).top: b for old in renames}.values():
            repository = self._repository(buffer)
            pairs = (
                (repository.path_of(old), repository.path_of(new)) for old, new in renames.items()
            )
            moves = {old: new for old, new in pairs if old and new}
            for path in _present_documents(repository):
                file = repository.files.source.system_path(path)
                document = (
                    opened[file].document if file in opened else read_document(repository, path)[0]
                )
                if any(
                    name_of(old) in document.text
                    or "%" in document.text
                    or below(old, path) is not None
                    for old in moves
                ):
                    with suppress(NavguideError):
                        yield (
                            file,
                            replace(buffer, document=document),
                            _edits(document, repository, moves),
                        )


def _present_documents(repository: Repository) -> list[str]:
    with suppress(NavguideError):
        found = documents_of(repository, checkers_without("source"))
        excludes = repository.lint_settings.excludes
        return sorted(e for e in found if not excludes(e) and name_of(e) not in OUR_FILES)
    return []


def _edits(document: Document, repository: Repository, moves: Mapping[str, str]) -> list[Edit]:
    def renamed(path: str) -> str:
        inside = ((new, below(old, path)) for old, new in moves.items())
        return next((join(new, rest) for new, rest in inside if rest is not None), path)

    asked = replace(document, origin="named")
    accepting = (checker for checker in CHECKERS if checker.accepts(asked, repository))
    return [
        e for checker in accepting for e in checker.edits_for_renames(asked, repository, renamed)
    ]
