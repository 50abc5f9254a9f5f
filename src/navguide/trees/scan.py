"""Checks the trees of one document."""

import re
from dataclasses import dataclass

from navguide.core.diagnostics import Diagnostic, PathDiagnostic, Severity, in_line_order
from navguide.core.text import normalized
from navguide.trees.base_directory import judge
from navguide.trees.blocks import find_blocks
from navguide.trees.matching import Files, TreeResult

_WORTH_SCANNING = re.compile(
    r"(?:(?:claude(?:\.local)?|agents?|gemini|copilot-instructions|.*\.instructions"
    r"|(?:.*[-_])?(?:architecture|structure|layout)(?:[-_.].*)?|readme(?:[-_.].*)?)"
    r"\.(?:md|mdx|markdown|rst|txt|adoc)|readme|.*\.mdc|\.(?:cursor|windsurf|cline)rules)",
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


def should_scan(path: str) -> bool:
    *directories, name = path.split("/")
    return bool(_WORTH_SCANNING.fullmatch(name)) and _OTHERS_WORK.isdisjoint(directories)


def read_trees(text: str, files: Files, home: str) -> list[TreeResult]:
    """Every block that looks like a tree, skipped ones too. Raises Refusal past the limit."""
    return [judge(block, files, home) for block in find_blocks(normalized(text))]


def faults_of(readings: list[TreeResult]) -> tuple[Diagnostic, ...]:
    checked = (each for reading in readings if not reading.skipped for each in reading.matches)
    return in_line_order(each.fault for each in checked if each.fault)
