"""Leaves out the faults that an earlier commit had too, for `lint --since` and the hooks."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from navguide.checks.model import Checker, Document, Finding
from navguide.checks.runner import documents_of, read_document, unchecked_findings
from navguide.core.diagnostics import identity
from navguide.core.errors import NavguideError
from navguide.repo.repository import Repository


class OldFaults:
    """The findings of another commit, known by what they say and not by where they stand."""

    def __init__(
        self, then: Callable[[], Repository], now: Repository, checkers: Sequence[Checker]
    ) -> None:
        self._then, self._now, self._checkers = then, now, checkers

    def without_old(self, document: Document, findings: list[Finding]) -> list[Finding]:
        if not findings:
            return findings
        path = self._earlier_path(document.path, self._then())
        then, fault = read_document(self._then(), path)
        then = replace(then, origin=document.origin, focus=self._focus(document, findings))
        old = [Finding(fault)] if fault else unchecked_findings(then, self._then(), self._checkers)
        known = Counter(identity(each.diagnostic) for each in old or ())
        new = []
        for each in findings:
            known[key := identity(each.diagnostic)] -= 1
            if known[key] < 0 or each.is_never_old:
                new.append(each)
        return new

    def _focus(self, document: Document, findings: list[Finding]) -> frozenset[str]:
        """Only the references that fail now are judged as they were then."""
        faults = [each.diagnostic for each in findings]
        lines = {fault.span.line for fault in faults if fault.span}
        texts = {identity(fault)[1] for fault in faults}
        for checker in self._checkers:
            with suppress(NavguideError):  # The document is past a limit, which is its one fault.
                texts.update(checker.focus_of(document, self._now, lines))
        return frozenset(texts)

    def _earlier_path(self, path: str, then: Repository) -> str:
        if then.files.kind(path) == "file" or self._now.files.kind(path) is None:
            return path
        # The document may have been renamed since, or have changed places with a link.
        for old in documents_of(then, self._checkers):
            found = self._now.find(old)
            fate = found.real if found else getattr(self._now.resolver.trace(old), "path", None)
            if fate == path:
                return old
        return path
