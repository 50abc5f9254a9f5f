"""Checks the trees of one document."""

import fnmatch
import re
from dataclasses import dataclass

from navguide.agents import AGENTS
from navguide.checks.model import Checker, Document, Finding
from navguide.core.diagnostics import Diagnostic, PathDiagnostic, Severity, in_line_order
from navguide.core.paths import parent_of
from navguide.markdown.blocks import markdown_of
from navguide.repo.repository import Repository
from navguide.trees.base_directory import judge
from navguide.trees.blocks import find_blocks
from navguide.trees.matching import TreeResult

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


class TreeChecker(Checker):
    def documents(self, repository: Repository) -> list[str]:
        return [e.path for e in repository.entries if e.kind == "file" and should_scan(e.path)]

    def accepts(self, document: Document, repository: Repository) -> bool:
        return should_scan(document.path)

    def check(self, document: Document, repository: Repository) -> list[Finding]:
        return list(map(Finding, faults_of(read_trees(document, repository))))


def should_scan(path: str) -> bool:
    *directories, name = path.split("/")
    return bool(_WORTH_SCANNING.fullmatch(name)) and _OTHERS_WORK.isdisjoint(directories)


def read_trees(document: Document, repository: Repository) -> list[TreeResult]:
    """Every block that looks like a tree, skipped ones too. Raises InputRejected past the limit."""
    blocks = find_blocks(document.parsed(markdown_of))
    return [judge(block, repository, parent_of(document.path)) for block in blocks]


def faults_of(results: list[TreeResult]) -> tuple[Diagnostic, ...]:
    checked = (each for result in results if not result.skipped for each in result.matches)
    return in_line_order(each.fault for each in checked if each.fault)
