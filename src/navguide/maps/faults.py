"""What `map validate` finds."""

from dataclasses import dataclass

from navguide.core.diagnostics import Mismatch, PathDiagnostic


class MissingMap(Mismatch):
    """A directory lacks its index or its map."""

    code = "missing-map"


class StaleMap(Mismatch):
    """An index or map differs from what the files now give."""

    code = "stale-map"


class OrphanedMap(Mismatch):
    """An index or map is left in a directory that holds no other file."""

    code = "orphaned-map"


class BrokenMap(Mismatch):
    """An index or map has lost its layout, or is not one that this version wrote."""

    code = "broken-map"


class EditedMap(Mismatch):
    """Somebody edited the generated part of an index or map. Notes belong below the marker."""

    code = "edited-map"


class DisagreeingMaps(Mismatch):
    """A map was written for another index than the one beside it."""

    code = "maps-disagree"


@dataclass(frozen=True, slots=True)
class DeadLink(PathDiagnostic):
    """A link in the generated part of an index or map leads nowhere."""

    code = "dead-link"

    @property
    def message(self) -> str:
        return f"expected this link to lead to '{self.path}', found nothing there"
