"""Applies the proven fixes of a document's findings."""

from collections.abc import Container, Iterable, Sequence

from navguide.checks.model import Checker, Document, Finding, Fix
from navguide.checks.runner import check
from navguide.core.edits import applied
from navguide.repo.repository import Repository

_MAX_ROUNDS = 8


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
        wanted = (each for each in findings if each.diagnostic.code not in ignored)
        edits = [edit for fix in _without_overlaps(wanted, prune=prune) for edit in fix.edits]
        if (text := applied(document.text, edits)) == document.text:
            break
        document = document.edited(text)
    return document.text


def _without_overlaps(findings: Iterable[Finding], *, prune: bool) -> list[Fix]:
    """The proven fixes that can be applied together. Of two that overlap, the first is taken."""
    chosen: dict[int, Fix] = {}
    taken: dict[int, list[range]] = {}
    for finding in findings:
        if (fix := finding.proven_fix(prune=prune)) is None or id(fix.edits) in chosen:
            continue
        places = list(_columns_by_line(fix))
        if any(
            _overlap(columns, other) for line, columns in places for other in taken.get(line, ())
        ):
            continue
        chosen[id(fix.edits)] = fix
        for line, columns in places:
            taken.setdefault(line, []).append(columns)
    return list(chosen.values())


def _columns_by_line(fix: Fix) -> Iterable[tuple[int, range]]:
    whole_line = range(1 << 30)
    for edit in fix.edits:
        if edit.line == edit.end_line:
            yield edit.line, range(edit.column, max(edit.end_column, edit.column + 1))
        else:
            last = edit.end_line if edit.end_column > 1 else edit.end_line - 1
            yield from ((line, whole_line) for line in range(edit.line, last + 1))


def _overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop
