"""Runs checkers over documents, for the command line, the hooks and both servers."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress

from navguide.checks.model import Checker, Document, Finding, ReadReference
from navguide.checks.overlaps import without_overlaps
from navguide.checks.repair_check import with_checked_fixes
from navguide.core import disk
from navguide.core.diagnostics import Diagnostic, Span
from navguide.core.edits import applied
from navguide.core.errors import NavguideError, reason
from navguide.core.faults import CannotRun, InputRejected, LimitExceeded, Unreadable
from navguide.core.text import decode
from navguide.repo.repository import Repository

_MAX_ROUNDS = 8


def documents_of(repository: Repository, checkers: Sequence[Checker]) -> list[str]:
    return sorted({path for checker in checkers for path in checker.documents(repository)})


def read_document(repository: Repository, path: str) -> tuple[Document, Diagnostic | None]:
    """A file that does not exist is empty: a checker may be about to say that it should."""
    try:
        data = repository.read(path) if repository.files.kind(path) in ("file", "link") else b""
        if len(data) > disk.MAX_FILE_BYTES:
            raise InputRejected(LimitExceeded(None, disk.MAX_FILE_BYTES, "bytes in a document"))
        return Document(path, decode(data)), None
    except OSError as error:
        return Document(path, ""), Unreadable(None, path, reason(error))
    except InputRejected as rejection:
        return Document(path, ""), rejection.diagnostic


def check(
    document: Document, repository: Repository, checkers: Sequence[Checker], *, rereads: bool = True
) -> list[Finding] | None:
    """The findings, with their fixes checked. None if no checker accepts the document."""
    repairing = [checker for checker in checkers if checker.reads_references]

    def reread(edited: Document) -> tuple[list[Finding], Iterator[ReadReference]]:
        found = unchecked_findings(edited, repository, repairing)
        return found or [], references(edited, repository, repairing)

    findings = unchecked_findings(document, repository, checkers)
    return findings and with_checked_fixes(document, findings, reread if rereads else None)


def repaired(
    document: Document,
    repository: Repository,
    checkers: Sequence[Checker],
    *,
    prune: bool,
    ignored: Container[str] = (),
) -> str:
    """The text after every proven fix. A fix that overlaps another waits for the next round."""
    for _ in range(_MAX_ROUNDS):
        findings = check(document, repository, checkers) or []
        fixes = (e.proven_fix(prune=prune) for e in findings if e.diagnostic.code not in ignored)
        edits = [edit for fix in without_overlaps(filter(None, fixes)) for edit in fix.edits]
        if (text := applied(document.text, edits)) == document.text:
            break
        document = document.edited(text)
    return document.text


def unchecked_findings(
    document: Document, repository: Repository, checkers: Sequence[Checker]
) -> list[Finding] | None:
    """None if no checker accepts the document. Of two that report one span, the first wins."""
    accepting = [each for each in checkers if each.accepts(document, repository)]
    findings: list[Finding] = []
    taken: set[Span | Diagnostic] = set()
    for checker in accepting:
        new = [f for f in _findings(checker, document, repository) if _place(f) not in taken]
        taken.update(map(_place, new))
        findings += new
    return findings if accepting else None


def references(
    document: Document, repository: Repository, checkers: Sequence[Checker]
) -> Iterator[ReadReference]:
    for checker in checkers:
        with suppress(NavguideError):  # `check` reports it.
            if checker.accepts(document, repository):
                yield from checker.references(document, repository)


def _findings(checker: Checker, document: Document, repository: Repository) -> Iterable[Finding]:
    try:
        return list(checker.check(document, repository))
    except InputRejected as rejection:
        return [Finding(rejection.diagnostic)]
    except NavguideError as error:
        return [Finding(CannotRun(None, str(error)))]


def _place(finding: Finding) -> Span | Diagnostic:
    span = finding.diagnostic.span
    return span if span and span.column < span.end_column else finding.diagnostic
