"""Where each document names each file, so that a hook can report a rename without a full check."""

from collections.abc import Iterator

from navguide.checks.model import Document
from navguide.core.diagnostics import Span
from navguide.core.paths import join
from navguide.guide.checker import GuideChecker, parse_guide, root_of
from navguide.references.checker import is_read, judged
from navguide.references.model import PathReference, Resolved
from navguide.repo.repository import Repository
from navguide.trees.checker import drawn_trees

Mention = tuple[str, int, int, str]
"""A document, a line, a column and the text as written."""


def mentions(document: Document, repository: Repository) -> Iterator[tuple[str, Mention | None]]:
    """Each path that resolves. The mention is None if a rename might leave it true or excused."""

    def at(span: Span, text: str) -> Mention:
        return document.path, span.line, span.column, text

    if GuideChecker().accepts(document, repository):
        guide, root = document.parsed(parse_guide).guide, root_of(document.path, repository)[0]
        for path, item, line in guide.paths():
            text = line.text[item.span.column - 1 : item.span.end_column - 1]
            yield join(root, path), None if guide.ignored else at(item.span, text)
    if not is_read(document, repository):
        return
    for tree in drawn_trees(document, repository):
        found = (
            each
            for each in zip(tree.entries, tree.matches, strict=True)
            if each[1].state == "found"
        )
        yield from (
            (
                e.path,
                at(entry.span, entry.name)
                if entry.claim == "path" and not entry.may_be_absent
                else None,
            )
            for entry, e in found
        )
    for reference, verdict in judged(document, repository, only_errors=True):
        if isinstance(verdict, Resolved) and verdict.path:
            is_whole = isinstance(reference, PathReference) and reference.text == verdict.path
            is_certain = reference.claim == "certain" or (is_whole and "/" in reference.text)
            yield verdict.path, at(reference.span, reference.text) if is_certain else None
