"""The references of a document, for the runner."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from navguide.agents.table import is_instruction_file
from navguide.checks.model import Checker, Document, Finding, Policy
from navguide.core.diagnostics import Span
from navguide.core.paths import join
from navguide.guide.checker import GuideChecker, parse_guide, root_of
from navguide.guide.model import Directory, Placeholder
from navguide.documents.markdown import is_markdown
from navguide.documents.markdown.blocks import markdown_of
from navguide.documents.markdown.directives import is_turned_off
from navguide.references.anchors import judge_anchor
from navguide.references.selection import (
    default_documents,
    imported_documents,
    is_map,
    is_worth_reading,
    notes_start,
)
from navguide.references.faults import UnlistedDirectory
from navguide.references.globs import judge_glob, scoping_globs
from navguide.references.lines import judge_lines
from navguide.references.listings import Listed, judge_listing
from navguide.references.model import (
    GlobReference,
    PathReference,
    Reference,
    Resolved,
    SymbolReference,
    TaskReference,
    Verdict,
)
from navguide.references.paths import judge_path
from navguide.references.precedence import hidden_instructions
from navguide.references.reader import read_references
from navguide.references.scope import Scope, scope_of
from navguide.references.symbols import judge_symbol
from navguide.references.tasks import judge_task
from navguide.references.words import SourceWords
from navguide.repo.repository import Repository

Judged = list[tuple[Reference, Verdict]]


@dataclass(frozen=True)
class ReferenceChecker(Checker):
    only_errors: bool = False
    """Skips what can only be a warning, and so reads no source file."""

    def documents(self, repository: Repository) -> list[str]:
        return default_documents(repository)

    def accepts(self, document: Document, repository: Repository) -> bool:
        return is_read(document, repository)

    def check(self, document: Document, repository: Repository) -> Iterator[Finding]:
        yield from (
            each
            for _, each in judged(document, repository, only_errors=self.only_errors)
            if isinstance(each, Finding)
        )
        if not self.only_errors and not is_turned_off(document.parsed(markdown_of)):
            yield from hidden_instructions(document, repository)


class GuideCommentChecker(GuideChecker):
    """What a guide says beside its paths. `verify` leaves this alone, since it needs history."""

    def check(self, document: Document, repository: Repository) -> Iterator[Finding]:
        guide, root = document.parsed(parse_guide).guide, root_of(document.path, repository)[0]
        if guide.ignored or not document.path:
            return
        entries = [
            Listed(
                join(root, path),
                isinstance(item, Directory),
                item.span,
                line.text,
                line.comment or "",
            )
            for path, item, line in guide.paths()
            if line.comment or isinstance(item, Directory) or "/" in item.path
        ]
        placeholders = (
            home
            for line, homes in guide.with_parents()
            if isinstance(line.item, Placeholder)
            for home in homes
        )
        scope = scope_of(document.path, repository)
        for each in judge_listing(entries, {join(root, each) for each in placeholders}, scope):
            if isinstance(fault := each.diagnostic, UnlistedDirectory):
                command = shlex.join(["navguide", "add", "--describe", *fault.paths[:4]])
                each = Finding(replace(fault, explanation=f"{fault.explanation}; run `{command}`"))
            yield each

    def repair(self, document: Document, repository: Repository, policy: Policy) -> str:
        return Checker.repair(self, document, repository, policy)


def is_read(document: Document, repository: Repository) -> bool:
    if is_worth_reading(document.path) or is_map(document.path):
        return True
    if document.origin == "named":
        return (
            is_markdown(document.path)
            or is_instruction_file(document.path)
            or document.path.endswith(".txt")
        )
    return is_markdown(document.path) and (
        repository.lint_settings.includes(document.path)
        or document.path in repository.derived(imported_documents)
    )


def judged(document: Document, repository: Repository, *, only_errors: bool = False) -> Judged:
    """Every reference with its verdict. Raises InputRejected past a limit."""
    return repository.derived(_judge_once)(document, only_errors)


def _judge_once(repository: Repository) -> Callable[[Document, bool], Judged]:
    @lru_cache(maxsize=4)
    def judge(document: Document, only_errors: bool) -> Judged:
        markdown, scope = document.parsed(markdown_of), scope_of(document.path, repository)
        references = read_references(markdown)
        if not is_turned_off(markdown):
            references += scoping_globs(document.path, markdown)
        if only_errors:
            kept = (each for each in references if not isinstance(each, SymbolReference))
            references = [replace(e, lines=()) if isinstance(e, PathReference) else e for e in kept]
        if is_map(document.path):
            start = notes_start(markdown)
            references = [each for each in references if each.span.line > start]
        verdicts = [(each, _verdict(each, scope, document)) for each in references]
        if any(isinstance(each, SymbolReference) for each in references):
            repository.derived(SourceWords).save()
        return _one_per_place(verdicts)

    return judge


def _verdict(reference: Reference, scope: Scope, document: Document) -> Verdict:
    if isinstance(reference, GlobReference):
        return judge_glob(reference, scope)
    if isinstance(reference, TaskReference):
        return judge_task(reference, scope)
    if isinstance(reference, SymbolReference):
        return judge_symbol(reference, scope)
    assert isinstance(reference, PathReference)
    verdict = judge_path(
        reference, scope, document.parsed(markdown_of).lines[reference.span.line - 1].text
    )
    if isinstance(verdict, Resolved) and verdict.path:
        with suppress(OSError):  # A directory has neither lines nor anchors.
            if reference.lines:
                return judge_lines(reference, scope, verdict.path) or verdict
            if reference.anchor and is_markdown(verdict.path):
                return judge_anchor(reference, scope, verdict.path, document.text) or verdict
    return verdict


def _one_per_place(verdicts: Judged) -> Judged:
    """A text may be read as a path and as a symbol. If either resolves, nothing is wrong."""
    best: dict[Span, tuple[Reference, Verdict]] = {}
    for reference, verdict in verdicts:
        if verdict is not None and _rank(verdict) > _rank(
            best.get(reference.span, (None, None))[1]
        ):
            best[reference.span] = reference, verdict
    return list(best.values())


def _rank(verdict: Verdict) -> int:
    if isinstance(verdict, Resolved):
        return 3
    return 2 if isinstance(verdict, Finding) else int(bool(verdict))
