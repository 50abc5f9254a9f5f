"""The operations on views, which are the methods of the library's own `Workspace`."""

from collections.abc import Iterator

from navguide.views import Entry, Mapped, Refreshed, Status, Workspace

__all__ = ["Entry", "Mapped", "Refreshed", "Status", "Workspace", "refreshes"]


def refreshes(workspace: Workspace, interval: float) -> Iterator[Refreshed]:
    from navguide.views.watch import watch

    return watch(workspace, interval)
