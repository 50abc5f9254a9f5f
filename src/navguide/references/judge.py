"""The one procedure for references: ask now, ask history, try the excuses, choose a severity."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from navguide.checks.model import Finding, Fix, Succession
from navguide.references.excuses import first_excuse
from navguide.references.kinds import KINDS
from navguide.references.kinds.base import Kind, Replacement
from navguide.references.model import Reference, Resolved, Skipped, Stale, Verdict
from navguide.references.scope import Scope


def judge(reference: Reference, scope: Scope, *, is_strict: bool = False) -> Verdict:
    """With `is_strict`, a reference needs no proof to be an error."""
    kind = KINDS[reference.kind](reference, scope)
    if (resolved := kind.resolve()) is not None:
        return resolved
    if excuse := first_excuse(kind, is_strict=is_strict):
        return Skipped(excuse.name, excuse.sentence, excuse.is_reference)
    return Stale(_finding(kind, is_error=is_strict or _is_error(kind)))


def judge_place(readings: Sequence[Reference], scope: Scope) -> tuple[Reference, Verdict]:
    """Judge a text that several kinds read. It holds if it holds as any of them."""
    judged = []
    for reference in readings:
        if isinstance(verdict := judge(reference, scope), Resolved):
            return reference, verdict
        judged.append((reference, verdict))
    return max(judged, key=lambda each: _weight(each[1]))


def _weight(verdict: Verdict) -> int:
    return int(verdict.is_reference) if isinstance(verdict, Skipped) else 2


def _is_error(kind: Kind[Any]) -> bool:
    """An error needs proof, unless the text cannot be anything but a reference."""
    is_proven = kind.proof is not None and not kind.has_weak_proof
    return not kind.reads_source and (is_proven or kind.is_certain)


def _finding(kind: Kind[Any], *, is_error: bool) -> Finding:
    successor, candidates = kind.outcome.successor, kind.outcome.candidates
    repair = None if successor is None else kind.repair(successor)
    is_proven = repair is not None and kind.is_successor_proven
    fault = kind.fault(is_error=is_error, replacement=repair.text if repair and is_proven else None)

    def fixes() -> Iterator[Fix]:
        if repair and successor is not None:
            succession = _succession(kind, repair, successor)
            yield Fix(f"Change to '{repair.text}'", repair.edits, is_proven, succession=succession)
        yield from kind.further_fixes()
        for offer in filter(None, map(kind.repair, candidates)):
            yield Fix(f"Change to '{offer.text}'", offer.edits, is_proven=False)

    return Finding(fault, fixes)


def _succession(kind: Kind[Any], repair: Replacement, successor: str) -> Succession | None:
    """What the check of a repair must know about a name that is replaced in a sentence."""
    if not kind.names_something:
        return None
    context, line = kind.reference.context, kind.reference.span.line
    first = line - context.passage.count("\n", 0, context.start)
    lines = kind.scope.lines[first - 1 : first + context.passage.count("\n")]
    return Succession(
        kind.reference.text,
        repair.text,
        successor if kind.is_path else None,
        first,
        "\n".join(lines),
        kind.wording.is_negated,
        partial(kind.was_taken, successor),
    )
