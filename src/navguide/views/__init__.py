"""Read-only views: a tree rearranged for an agent, over originals that are never touched."""

from navguide.views.results import (
    BadArgument,
    Conflict,
    Entry,
    Mapped,
    NoSuchEntry,
    Refreshed,
    Status,
    Unmapped,
    ViewError,
    WorkspaceError,
)
from navguide.views.snapshots import SnapshotWorkspace
from navguide.views.workspace import Workspace

__all__ = [
    "BadArgument",
    "Conflict",
    "Entry",
    "Mapped",
    "NoSuchEntry",
    "Refreshed",
    "SnapshotWorkspace",
    "Status",
    "Unmapped",
    "ViewError",
    "Workspace",
    "WorkspaceError",
]
