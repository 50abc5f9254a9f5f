"""An editor's slower questions, which read history. One thread at a time may ask them."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from navguide.app.checkers import CHECKERS, NEEDING_HISTORY
from navguide.app.editor import Buffer, open_buffer
from navguide.checks.model import Document, Finding, Fix
from navguide.checks.runner import check, documents_of, read_document
from navguide.core import disk
from navguide.core.diagnostics import Span
from navguide.core.edits import Edit
from navguide.core.errors import NavguideError
from navguide.core.paths import OUR_FILES, below, join, name_of
from navguide.guide.checker import GuideChecker, root_of
from navguide.guide.edit.add import add
from navguide.documents.markdown import is_markdown
from navguide.overview.first_guide import Overview
from navguide.references.checker import ReferenceChecker, is_read, judged
from navguide.references.selection import describes_the_present, own_files, real_documents
from navguide.references.faults import UnlistedDirectory
from navguide.references.model import Resolved
from navguide.references.renaming import edits_for_renames
from navguide.repo.locate import Request
from navguide.repo.repository import Repository
from navguide.search.tracking import IndexOptions
from navguide.trees.checker import drawn_trees
from navguide.trees.plan import plan_for_renames
from navguide.trees.redraw import redrawn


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
        slow = (each for each in CHECKERS if isinstance(each, NEEDING_HISTORY))
        with suppress(NavguideError):  # The settings may be half typed.
            settings = repository.lint_settings
            if (
                buffer.top
                and not settings.excludes(document.path)
                and any(each.accepts(document, repository) for each in slow)
            ):
                found = check(document, repository, CHECKERS) or ()
                kept = [
                    _with_offer(e, document, repository)
                    for e in found
                    if e.diagnostic.code not in settings.ignore
                ]
                return Checked(kept, dict(repository.files.source.disk_reads.answers))
        return None

    def links(self, buffer: Buffer) -> list[tuple[Span, str]]:
        """Each reference that leads to a file, with that file."""
        document, repository = buffer.document, self._repository(buffer)
        found: list[tuple[Span, str]] = []
        with suppress(NavguideError):
            if is_read(document, repository):
                verdicts = judged(document, repository)
                found += (
                    (e.span, v.path)
                    for e, v in verdicts
                    if isinstance(v, Resolved) and v.path and e.text
                )
                for tree in drawn_trees(document, repository):
                    found += (
                        (e.span, m.path)
                        for e, m in zip(tree.entries, tree.matches, strict=True)
                        if m.state == "found"
                    )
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


def _with_offer(finding: Finding, document: Document, repository: Repository) -> Finding:
    """The descriptions come from a layer above the checkers, so their fix is added here."""
    fault = finding.diagnostic
    if not (isinstance(fault, UnlistedDirectory) and GuideChecker().accepts(document, repository)):
        return finding

    def fixes() -> Iterator[Fix]:
        root = root_of(document.path, repository)[0]
        files = repository.subdirectory(root).files
        describe = Overview(Request(root=files.source.system_path()), IndexOptions()).describe
        added = add(
            document.text, files, [below(root, each) or each for each in fault.paths], describe
        )
        yield document.fix("List what is new, with descriptions", added.after, is_proven=False)

    return Finding(fault, fixes)


def _present_documents(repository: Repository) -> list[str]:
    with suppress(NavguideError):
        pages = [
            e for e in repository.derived(own_files) if is_markdown(e) and describes_the_present(e)
        ]
        found = {
            *real_documents(repository, pages),
            *documents_of(repository, [ReferenceChecker()]),
        }
        return sorted(
            e
            for e in found
            if not repository.lint_settings.excludes(e) and name_of(e) not in OUR_FILES
        )
    return []


def _edits(document: Document, repository: Repository, moves: Mapping[str, str]) -> list[Edit]:
    def renamed(path: str) -> str:
        inside = ((new, below(old, path)) for old, new in moves.items())
        return next((join(new, rest) for new, rest in inside if rest is not None), path)

    trees = drawn_trees(document, repository)
    edits = [
        e for tree in trees for e in redrawn(document.text, tree, plan_for_renames(tree, renamed))
    ]
    redone = {line for each in edits for line in range(each.line, each.end_line)}
    return edits + [
        e for e in edits_for_renames(document, repository, renamed) if e.line not in redone
    ]
