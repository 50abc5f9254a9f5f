"""Finds the documents that may hold trees, and reads those."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from navguide.core import disk
from navguide.core.diagnostics import Diagnostic, Report, at
from navguide.core.errors import reason
from navguide.core.faults import InputRejected, SkippedPath, Unreadable, Warn
from navguide.core.paths import parent_of, within
from navguide.guide.syntax.parse import text_of
from navguide.repo.locate import Request, display_path
from navguide.trees.matching import Files, TreeResult
from navguide.trees.scan import NoTree, SkippedTree, faults_of, read_trees, should_scan


@dataclass(frozen=True, slots=True)
class Scanned:
    report: Report
    readings: Sequence[TreeResult] = ()

    @property
    def checked(self) -> list[TreeResult]:
        return [each for each in self.readings if not each.skipped]


def scan(request: Request, documents: Sequence[str], warn: Warn) -> list[Scanned]:
    """With none named, the agent instructions, READMEs and architecture notes below the root."""
    tree = request.project_tree() if documents else request.tree()
    files = Files(tree, request.rules(tree.root), os.path.basename(tree.root))
    if documents:
        results = [_scan_one(each, files, tree.root, named=True) for each in documents]
    else:
        found = (path for paths in files.by_name.values() for path in paths)
        results = [
            _scan_one(display_path(os.path.join(tree.root, path)), files, tree.root, named=False)
            for path in sorted(filter(should_scan, found))
            if tree.kind(path) == "file"
        ]
    warn(files.unseen)
    return results


def _scan_one(file: str, files: Files, root: str, *, named: bool) -> Scanned:
    fault: Diagnostic
    try:
        text = text_of(disk.content(file))
        readings = read_trees(text, files, parent_of(within(root, os.path.realpath(file)) or ""))
    except OSError as error:
        fault = Unreadable(None, file, reason(error))
    except InputRejected as rejection:
        fault = rejection.diagnostic
    else:
        faults = faults_of(readings) or (_why_unchecked(readings) if named else ())
        return Scanned(Report(file, faults, text), readings)
    return Scanned(Report(file, (fault if named else SkippedPath(None, file, fault.message),)))


def _why_unchecked(readings: list[TreeResult]) -> tuple[Diagnostic, ...]:
    if not readings:
        return (NoTree(None),)
    if any(each.block.is_off or not each.skipped for each in readings):
        return ()
    return tuple(SkippedTree(at(e.block.rows[0].line), e.skipped or "") for e in readings)
