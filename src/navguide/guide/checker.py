"""Guides, for the runner."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from navguide.checks.model import Checker, Document, Finding, Fix, Policy
from navguide.core.diagnostics import Diagnostic
from navguide.core.errors import NavguideError
from navguide.core.paths import below, name_of, parent_of
from navguide.core.text import normalized
from navguide.guide.edit.fix import fix_guide, plan_of
from navguide.guide.edit.format import corrected_line, with_lines, with_parents_slashed
from navguide.guide.edit.plan import Planner, explain
from navguide.guide.edit.relocate import Plan, Target, relocate
from navguide.guide.faults import BlankLine, ChildOfNonDirectory, EmptyPlaceholder, MissingPath
from navguide.guide.faults.document import OPENER
from navguide.guide.model import Guide, line_at
from navguide.guide.syntax.block import find_block
from navguide.guide.syntax.line_cache import LineCache
from navguide.guide.syntax.parse import parse_with
from navguide.guide.verify import verify
from navguide.documents.markdown import is_markdown
from navguide.repo.locate import GUIDE_NAME
from navguide.repo.repository import Repository
from navguide.repo.resolution import Gone, Moved, Unknown
from navguide.repo.settings import SETTINGS_NAME

_MAX_OFFERS = 5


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


class GuideChecker(Checker):
    def documents(self, repository: Repository) -> list[str]:
        homes = map(parent_of, repository.names.named(SETTINGS_NAME))
        configured = (_configured_guide(repository, each) for each in homes)
        return [*repository.names.named(GUIDE_NAME), *filter(None, configured)]

    def accepts(self, document: Document, repository: Repository) -> bool:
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

    def check(self, document: Document, repository: Repository) -> Iterator[Finding]:
        """Unlike `verify`, this goes on after a syntax fault: a line is often half typed."""
        guide, faults, _ = document.parsed(parse_guide)
        tree = repository.subdirectory(root_of(document.path, repository)[0])
        stale = verify(guide, tree.files) if document.path else ()
        # An editor asks on every keystroke, which leaves no time for history.
        for fault in (
            *faults,
            *(stale if document.origin == "editor" else explain(guide, stale, tree)),
        ):
            if isinstance(fault, MissingPath) and fault.span:
                fault = _as_written(fault, guide)
            yield Finding(fault, partial(_fixes, document, fault, tree))

    def repair(self, document: Document, repository: Repository, policy: Policy) -> str:
        if MissingPath.code in policy.ignored:
            return document.text
        tree = repository.subdirectory(root_of(document.path, repository)[0])
        return fix_guide(document.text, tree, prune=policy.prune).after


def _as_written(fault: MissingPath, guide: Guide) -> MissingPath:
    line = line_at(guide, fault.span.line) if fault.span else None
    if line is None or fault.span is None:
        return fault
    text = line.text[fault.span.column - 1 : fault.span.end_column - 1]
    if not isinstance(fate := fault.fate, Moved):
        return replace(fault, text=text)
    parent = fault.path.removesuffix(text.rstrip("/")).rstrip("/")
    new = (below(parent, fate.path) or fate.path) + "/" * fate.is_directory
    return replace(fault, text=text, replacement=new)


def _fixes(document: Document, fault: Diagnostic, tree: Repository) -> Iterator[Fix]:
    text, guide = document.text, document.parsed(parse_guide).guide
    line = line_at(guide, fault.span.line) if fault.span else None
    proven, offered = (partial(document.fix, is_proven=each) for each in (True, False))
    if line is None:
        return
    if isinstance(fault, BlankLine | EmptyPlaceholder):
        fix = proven if isinstance(fault, BlankLine) else offered
        yield fix("Remove this line", with_lines(text, {line.number: None}))
    elif isinstance(fault, ChildOfNonDirectory):
        yield proven(f"Write '{fault.parent}/'", with_parents_slashed(text, tree.files))
    elif line.item is None:
        corrected = corrected_line(line.text)
        yield proven(f"Write '{corrected.strip()}'", with_lines(text, {line.number: corrected}))
    elif document.path and guide.closer:
        family = range(line.number, line.number + len(guide.descendants(line)) + 1)
        fates = Planner(guide, tree).fates(family)
        plan = plan_of(fates, prune=False)
        if moved := next(filter(None, plan.values()), None):
            title = f"Change to '{moved.path}{'/' * moved.is_directory}'"
            yield proven(title, relocate(text, guide, plan))
        if isinstance(fault, MissingPath):
            target = Target(fault.path, fault.expected == "directory")
            fate = fates.get(target)
            for path in fate.candidates[:_MAX_OFFERS] if isinstance(fate, Gone | Unknown) else ():
                guess: Plan = {target: Target(path, tree.files.kind(path) == "directory")}
                yield offered(f"Change to '{path}'", relocate(text, guide, guess))
            yield offered(f"Remove '{fault.path}'", relocate(text, guide, {target: None}))
