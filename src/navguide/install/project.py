"""What an installer needs to know, and how it edits a file that is not ours."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from navguide.core.changes import Change, current_content
from navguide.core.errors import NavguideError
from navguide.core.text import BYTE_ORDER_MARK, printable
from navguide.core.writes import confined_path
from navguide.install.launch import Launch
from navguide.repo.source import Source

Revise = Callable[[str], str]
"""Gets "" for an absent file, and returns "" for one that should go."""
Judge = Callable[[str], bool]
"""Whether a person has changed the part of a file that `Revise` would replace."""


@dataclass(frozen=True, slots=True)
class InstallTarget:
    """All paths are absolute and real. It gathers the changes, so that several can share a file."""

    directory: str
    """Where a bare `navguide verify` finds the guide."""
    top: str
    """The top of the repository, or `directory` if there is none."""
    guide: str
    program: str
    """This installation's `navguide`."""
    launch: Launch = field(default_factory=Launch)
    is_launch_chosen: bool = False
    """Otherwise a hook keeps the launch that a teammate gave it."""
    remove: bool = False
    keeps_earlier_forms: bool = False
    """Whether what an earlier release wrote counts as installed."""
    changes: dict[str, Change] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What the user must know or do."""

    def __post_init__(self) -> None:
        for path in (self.guide, self.program):
            if printable(path) != path:
                raise NavguideError(f"cannot install for '{path}': it has a control character")

    def relative(self, path: str, start: str | None = None) -> str:
        return os.path.relpath(path, start or self.directory).replace(os.sep, "/")

    def file(self, name: str) -> str:
        """Where git has checked a link out as a file, this is the file that it stands for."""
        path = os.path.join(self.directory, *name.split("/"))
        if os.path.isfile(path) and not os.path.islink(path):
            target = os.fsdecode(current_content(path) or b"\n")
            if "\n" not in target and Source("disk", self.directory).is_link_as_file(name):
                return os.path.normpath(os.path.join(os.path.dirname(path), target))
        return path

    def launch_for(self, written: str) -> Launch:
        return (not self.is_launch_chosen and Launch.written_in(written)) or self.launch

    def text(self, path: str) -> str:
        """As the changes so far leave it."""
        planned = self.changes.get(os.path.realpath(path))
        content = planned.after if planned else current_content(path)
        return (content or b"").decode("utf-8-sig", errors="replace")

    def add(self, change: Change) -> None:
        if earlier := self.changes.get(key := os.path.realpath(change.path)):
            change = replace(
                earlier, after=change.after, needs_force=earlier.needs_force or change.needs_force
            )
        self.changes[key] = change

    def edit(self, path: str, revise: Revise, is_edited: Judge = lambda text: False) -> None:
        self.add(self.revision(path, revise, is_edited, self.top))

    def revision(self, path: str, revise: Revise, is_edited: Judge, root: str) -> Change:
        confined_path(root, path)  # An error from the parser could quote a file from outside.
        planned = self.changes.get(os.path.realpath(path))
        before = planned.after if planned else current_content(path)
        try:
            text = (before or b"").decode()
            mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
            revised = revise(text[len(mark) :])
            if mark + revised == text:
                return Change(path, before, before, root=root)
            after = (mark + revised).encode() if revised else None
            return Change(path, before, after, needs_force=is_edited(text[len(mark) :]), root=root)
        except (ValueError, RecursionError) as error:
            raise NavguideError(f"'{path}' was left untouched: {error}") from None
