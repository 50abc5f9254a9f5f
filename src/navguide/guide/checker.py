"""Guides, for the runner."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from navguide.checks.model import Checker, Document, Finding, Fix, ReadReference
from navguide.core.diagnostics import Diagnostic
from navguide.core.errors import NavguideError
from navguide.core.paths import OUR_FILES, below, name_of, parent_of
from navguide.core.text import normalized
from navguide.documents.markdown import is_markdown
from navguide.guide.edit.plan import explain
from navguide.guide.faults import MissingPath
from navguide.guide.faults.document import OPENER
from navguide.guide.fixes import GuideFixes
from navguide.guide.model import Guide, line_at
from navguide.guide.syntax.block import find_block
from navguide.guide.syntax.line_cache import LineCache
from navguide.guide.syntax.parse import parse_with
from navguide.guide.verify import verify
from navguide.repo.locate import GUIDE_NAME
from navguide.repo.repository import Repository
from navguide.repo.resolution import Moved
from navguide.repo.settings import SETTINGS_NAME


class ParsedGuide(NamedTuple):
    guide: Guide
    faults: tuple[Diagnostic, ...]
    lines: LineCache


def parse_guide(text: str, earlier: ParsedGuide | None) -> ParsedGuide:
    """For `Document.parsed`: only the lines that changed are parsed again."""
    lines = earlier.lines if earlier else LineCache()
    lines.forget_unused()
    return ParsedGuide(*parse_with(lines.read, text, earlier.guide if earlier else None), lines)


def root_of(path: str, repository: Repository) -> tuple[str, bool]:
    """The directory that a guide at this path describes, and whether one is expected there."""
    with suppress(NavguideError):
        settings = repository.settings_at(parent_of(path))
        if settings.directory:
            expected = settings.guide or os.path.join(settings.directory, GUIDE_NAME)
            found = repository.find(repository.path_of(expected) or "")
            root = repository.path_of(settings.root or settings.directory)
            if path in (repository.path_of(expected), found and found.real) and root is not None:
                return root, True
    return parent_of(path), name_of(path) == GUIDE_NAME


def _configured_guide(repository: Repository, home: str) -> str | None:
    with suppress(NavguideError):  # The settings of a fixture may be bad on purpose.
        return repository.path_of(repository.settings_at(home).guide or "")
    return None


def is_guide(document: Document, repository: Repository) -> bool:
    """Where no guide is expected, a fenced block is an example, and a bad marker is prose."""
    _, expected = root_of(document.path, repository)
    if expected and (document.origin != "editor" or OPENER in document.text[:2000].split("\n")):
        return True
    if not (expected or is_markdown(document.path or ".md")):
        return False
    block = find_block(normalized(document.text))
    if block.opener is None:
        return expected and any(fault.code == "bad-marker" for fault in block.faults.values())
    is_marked = block.opener.well_formed or bool(block.closer)
    return expected or (is_marked and not block.is_fenced)


class GuideChecker(Checker):
    def documents(self, repository: Repository) -> list[str]:
        homes = map(parent_of, repository.names.named(SETTINGS_NAME))
        configured = (_configured_guide(repository, each) for each in homes)
        return [*repository.names.named(GUIDE_NAME), *filter(None, configured)]

    def accepts(self, document: Document, repository: Repository) -> bool:
        return is_guide(document, repository)

    def check(self, document: Document, repository: Repository) -> Iterator[Finding]:
        """Unlike `verify`, this goes on after a syntax fault: a line is often half typed."""
        guide, faults, _ = document.parsed(parse_guide)
        tree = repository.subdirectory(root_of(document.path, repository)[0])
        stale = verify(guide, tree.files) if document.path else ()
        fixes = GuideFixes(document, guide, tree)
        for fault in faults:
            yield _finding(document, fault, partial(fixes.of_syntax, fault))
        # An editor asks on every keystroke, which leaves no time for history.
        if document.origin == "editor":
            yield from (
                _finding(document, _as_written(e, guide), partial(fixes.of_line, e)) for e in stale
            )
        else:
            for fault in explain(guide, stale, tree):
                yield _finding(
                    document, _as_written(fault, guide), partial(fixes.of_whole_guide, fault)
                )

    def references(self, document: Document, repository: Repository) -> Iterator[ReadReference]:
        paths = document.parsed(parse_guide).guide.paths()
        return (ReadReference(item.span, path) for path, item, _ in paths)


def _finding(document: Document, fault: Diagnostic, fixes: Callable[[], Iterator[Fix]]) -> Finding:
    """A guide is there to be true, so its errors never pass as old. A map's index is no guide."""
    is_written_by_hand = name_of(document.path) not in OUR_FILES
    return Finding(fault, fixes, is_never_old=is_written_by_hand and fault.severity == "error")


def _as_written(fault: Diagnostic, guide: Guide) -> Diagnostic:
    line = line_at(guide, fault.span.line) if fault.span else None
    if line is None or fault.span is None or not isinstance(fault, MissingPath):
        return fault
    text = line.text[fault.span.column - 1 : fault.span.end_column - 1]
    if not isinstance(fate := fault.fate, Moved):
        return replace(fault, text=text)
    parent = fault.path.removesuffix(text.rstrip("/")).rstrip("/")
    new = (below(parent, fate.path) or fate.path) + "/" * fate.is_directory
    return replace(fault, text=text, replacement=new)
