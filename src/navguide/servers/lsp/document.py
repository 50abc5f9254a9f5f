"""A guide that is open in the editor."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from lsprotocol import types

from navguide.core import disk
from navguide.core.diagnostics import Diagnostic
from navguide.core.errors import NavguideError
from navguide.core.text import normalized
from navguide.guide.faults.document import OPENER
from navguide.guide.model import Directory, File, Guide
from navguide.guide.syntax.block import find_block
from navguide.guide.syntax.line_cache import LineCache
from navguide.guide.verify import verify
from navguide.repo.ignore import Rules
from navguide.repo.locate import GUIDE_NAME, Request
from navguide.repo.snapshot import DiskSnapshot
from navguide.servers.lsp.positions import Positions


@dataclass(frozen=True, slots=True)
class OpenGuide:
    uri: str
    text: str
    guide: Guide
    syntax_faults: tuple[Diagnostic, ...]
    positions: Positions
    reader: LineCache
    root: str | None
    """None for a document that is not on disk."""

    def snapshot(self, disk_reads: disk.Disk | None = None) -> DiskSnapshot | None:
        """The files as they are now."""
        with suppress(NavguideError):
            return DiskSnapshot(self.root, _disk=disk_reads) if self.root else None
        return None

    def rules(self) -> Rules:
        with suppress(NavguideError):
            return Request(start=self.root).rules(self.root) if self.root else Rules()
        return Rules()

    def diagnostics(self, disk_reads: disk.Disk) -> list[types.Diagnostic]:
        """Unlike `verify`, this goes on after a syntax fault: a line is often half typed."""
        snapshot = self.snapshot(disk_reads)
        faults = (*self.syntax_faults, *(verify(self.guide, snapshot) if snapshot else ()))
        return [*map(self.positions.diagnostic, faults), *self._repeated_paths()]

    def _repeated_paths(self) -> Iterator[types.Diagnostic]:
        first: dict[str, File | Directory] = {}
        for path, item, _ in self.guide.paths():
            if (earlier := first.setdefault(path, item)) is not item:
                yield types.Diagnostic(
                    self.positions.range(item.span),
                    f"'{path}' is also listed at line {earlier.span.line}",
                    types.DiagnosticSeverity.Hint,
                    "repeated-path",
                    source="navguide",
                )


def root_of(path: str, disk_reads: disk.Disk) -> tuple[str, bool]:
    """The directory that a guide at this path describes, and whether one is expected there."""
    directory, name = os.path.split(path)
    with suppress(NavguideError):
        request = Request(start=directory, disk_reads=disk_reads)
        settings = request.settings()
        if settings.directory:
            expected = settings.guide or os.path.join(settings.directory, GUIDE_NAME)
            if request.real(expected) == request.real(path):
                return settings.root or settings.directory, True
    return directory, name == GUIDE_NAME


def holds_guide(text: str, *, expected: bool) -> bool:
    """Where no guide is expected, a fenced block is an example and a bad marker prose."""
    if expected and OPENER in text[:2000].split("\n"):
        return True
    block = find_block(normalized(text))
    if block.opener is None:
        return expected and any(fault.code == "bad-marker" for fault in block.faults.values())
    return expected or (not block.is_fenced and (block.opener.well_formed or bool(block.closer)))
