"""Checks the trees of one document."""

import fnmatch
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from navguide.agents.table import AGENTS
from navguide.checks.model import Checker, Document, Finding, Fix, Policy
from navguide.core.diagnostics import Diagnostic, PathDiagnostic, Severity, in_line_order
from navguide.core.edits import Edit, applied
from navguide.documents.markdown.blocks import markdown_of
from navguide.documents.markdown.directives import allowed_texts
from navguide.references.checker import is_read
from navguide.references.selection import describes_the_present, own_files, real_documents
from navguide.references.listings import Listed, judge_listing
from navguide.references.scope import scope_of
from navguide.repo.faults import MissingPath
from navguide.repo.repository import Repository
from navguide.trees.base_directory import judge
from navguide.trees.blocks import find_blocks
from navguide.trees.matching import EntryResult, TreeResult
from navguide.trees.plan import Plan, plan_of
from navguide.trees.redraw import redrawn

_AGENT_FILES = "|".join(fnmatch.translate(glob) for agent in AGENTS for glob in agent.reads)
_WORTH_SCANNING = re.compile(
    r"(?:(?:.*[-_])?(?:architecture|structure|layout)(?:[-_.].*)?|readme(?:[-_.].*)?|claude|agents?"
    rf"|gemini)\.(?:md|mdx|markdown|rst|txt|adoc)|readme|{_AGENT_FILES}",
    re.IGNORECASE,
)
_OTHERS_WORK = {"node_modules", "vendor", "third_party", "site-packages", "fixtures", "testdata"}


@dataclass(frozen=True, slots=True)
class NoTree(Diagnostic):
    """A document that was named holds nothing that looks like a project tree."""

    code = "no-tree"

    @property
    def message(self) -> str:
        return "expected a project tree or a list of paths, found none"


@dataclass(frozen=True, slots=True)
class SkippedTree(Diagnostic):
    """A warning: a named document has a tree, but none that describes this repository."""

    code = "skipped-tree"
    reason: str

    @property
    def severity(self) -> Severity:
        return "warning"

    @property
    def message(self) -> str:
        return f"this tree was not checked: {self.reason}"


@dataclass(frozen=True, slots=True)
class StaleImport(PathDiagnostic):
    """A warning from `import`: the tree was stale here, so the new guide is too."""

    code = "stale-import"

    @property
    def severity(self) -> Severity:
        return "warning"

    @property
    def message(self) -> str:
        return f"the new guide lists '{self.path}', which is not there"


@dataclass(frozen=True)
class TreeChecker(Checker):
    """Lists and tables are left to the checker of references, which reads them as prose."""

    only_errors: bool = False

    def documents(self, repository: Repository) -> list[str]:
        return real_documents(
            repository, [path for path in repository.derived(own_files) if _is_wanted(path)]
        )

    def accepts(self, document: Document, repository: Repository) -> bool:
        return _is_wanted(document.path) or is_read(document, repository)

    def check(self, document: Document, repository: Repository) -> Iterator[Finding]:
        for tree in drawn_trees(document, repository):
            plan = plan_of(tree, repository, prune=False)
            edits = redrawn(document.text, tree, plan)
            plan = plan if edits else {}
            for at, fault in _faults(tree, repository, plan):
                yield Finding(fault, partial(_fixes, document, tree, at, plan, edits))
            if not self.only_errors:
                yield from _beside_the_paths(document, tree, repository)

    def repair(self, document: Document, repository: Repository, policy: Policy) -> str:
        trees = drawn_trees(document, repository)
        findings = (
            each for tree in trees for each in _beside_the_paths(document, tree, repository)
        )
        if (text := applied(document.text, policy.edits(findings))) != document.text:
            trees = drawn_trees(document.edited(text), repository)
        if MissingPath.code in policy.ignored:
            return text
        may_prune = policy.prune and not repository.unreadable
        plans = ((tree, plan_of(tree, repository, prune=may_prune)) for tree in trees)
        return applied(text, (edit for tree, plan in plans for edit in redrawn(text, tree, plan)))


def _is_wanted(path: str) -> bool:
    return should_scan(path) and describes_the_present(path)


def drawn_trees(document: Document, repository: Repository) -> list[TreeResult]:
    """Those that describe this repository."""
    return repository.derived(_read_once)(document)


def _read_once(repository: Repository) -> Callable[[Document], list[TreeResult]]:
    @lru_cache(maxsize=2)
    def read(document: Document) -> list[TreeResult]:
        return [
            each for each in read_trees(document, repository, with_prose=False) if not each.skipped
        ]

    return read


def _fixes(
    document: Document, tree: TreeResult, at: int, plan: Plan, edits: tuple[Edit, ...]
) -> Iterator[Fix]:
    if move := plan.get(at):
        # Its line may belong under another that is also stale, so the whole tree is repaired.
        title = f"Change to '{move.name}'" + ", and repair the rest of the tree" * (len(plan) > 1)
        yield Fix(title, edits, is_proven=True)
    line = tree.entries[at].span.line
    is_alone = not tree.block.is_table and sum(each.span.line == line for each in tree.entries) == 1
    if is_alone and (removal := redrawn(document.text, tree, {at: None})):
        yield Fix(f"Remove '{tree.matches[at].path}'", removal, is_proven=False)


def _beside_the_paths(
    document: Document, tree: TreeResult, repository: Repository
) -> Iterator[Finding]:
    lines = document.parsed(markdown_of).lines
    entries, open_ended = [], set()
    for entry, outcome in zip(tree.entries, tree.matches, strict=True):
        if outcome.state in ("found", "stale"):
            line = lines[entry.span.line - 1]
            text = " " * line.offset + line.text
            entries.append(
                Listed(outcome.path, outcome.is_directory, entry.span, text, entry.description)
            )
        elif outcome.state == "passed" and entry.claim != "path":
            open_ended.add(tree.base if entry.parent is None else tree.matches[entry.parent].path)
    return judge_listing(entries, open_ended, scope_of(document.path, repository))


def should_scan(path: str) -> bool:
    *directories, name = path.split("/")
    return bool(_WORTH_SCANNING.fullmatch(name)) and _OTHERS_WORK.isdisjoint(directories)


def read_trees(
    document: Document, repository: Repository, *, with_prose: bool = True
) -> list[TreeResult]:
    """Every block that looks like a tree, skipped ones too. Raises InputRejected past the limit."""
    markdown, scope = document.parsed(markdown_of), scope_of(document.path, repository)
    trees = [
        judge(block, scope) for block in find_blocks(markdown) if with_prose or not block.is_prose
    ]
    allowed = allowed_texts(markdown)
    return [_without(allowed, tree) for tree in trees] if allowed else trees


def _without(allowed: set[str], tree: TreeResult) -> TreeResult:
    matches = [
        EntryResult("passed")
        if each.fault and allowed & {entry.name.rstrip("/"), each.path}
        else each
        for entry, each in zip(tree.entries, tree.matches, strict=False)
    ]
    return replace(tree, matches=matches)


def faults_of(results: list[TreeResult], repository: Repository) -> tuple[Diagnostic, ...]:
    checked = (each for each in results if not each.skipped)
    return in_line_order(fault for tree in checked for _, fault in _faults(tree, repository, {}))


def _faults(
    tree: TreeResult, repository: Repository, plan: Plan
) -> Iterator[tuple[int, Diagnostic]]:
    for at, outcome in enumerate(tree.matches):
        if isinstance(fault := outcome.fault, MissingPath):
            move, fate = plan.get(at), repository.resolver.trace(fault.path)
            fault = replace(
                fault,
                fate=fate,
                text=tree.entries[at].name,
                replacement=move.name if move else None,
            )
        if fault:
            yield at, fault
