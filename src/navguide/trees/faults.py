"""The faults of `scan` and `import`."""

from dataclasses import dataclass

from navguide.core.diagnostics import Diagnostic, PathDiagnostic, Severity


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
