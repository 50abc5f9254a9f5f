"""A guide together with its files, for the commands that edit or measure it."""

import os
from dataclasses import dataclass

from navguide.core.changes import Change
from navguide.core.diagnostics import Report
from navguide.core.errors import NavguideError
from navguide.core.paths import within
from navguide.guide.edit.draft import Revision
from navguide.guide.load import GuideFile, read_from_disk
from navguide.repo.ignore import Rules
from navguide.repo.locate import Request, locate
from navguide.repo.snapshot import DiskSnapshot


@dataclass(frozen=True, slots=True)
class LoadedGuide:
    document: GuideFile
    snapshot: DiskSnapshot
    rules: Rules

    @property
    def is_readable(self) -> bool:
        return self.document.guide.opener is not None

    def change(self, revision: Revision) -> Change:
        return Change(self.document.file, revision.before.encode(), revision.after.encode())

    def report(self, revision: Revision) -> Report:
        return Report(self.document.file, revision.diagnostics, revision.after)

    def from_root(self, path: str) -> str:
        """A path that a user typed: from the working directory, or failing that from the root."""
        readings = []
        for start in (os.curdir, self.snapshot.root):
            directory, name = os.path.split(os.path.abspath(os.path.join(start, path)))
            for home in (directory, os.path.realpath(directory)):
                if inside := within(self.snapshot.root, os.path.join(home, name)):
                    readings.append(inside)
        if not readings:
            raise NavguideError(f"'{path}' is not inside the root, '{self.snapshot.root}'")
        present = (each for each in readings if os.path.lexists(f"{self.snapshot.root}/{each}"))
        return next(present, readings[0])


def load_guide(request: Request) -> LoadedGuide:
    location = locate(request)
    snapshot = DiskSnapshot(location.root)
    return LoadedGuide(read_from_disk(location, request), snapshot, request.rules(snapshot.root))
