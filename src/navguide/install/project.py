"""What an installer needs to know, and how it edits a file that is not ours."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from navguide.core.changes import Change, current_content
from navguide.core.errors import NavguideError
from navguide.core.text import BYTE_ORDER_MARK, printable
from navguide.core.writes import confined_path
from navguide.install import posix
from navguide.install.earlier_forms import PathFirstHook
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
    """How a new hook starts navguide."""
    is_command_chosen: bool = False
    is_source_chosen: bool = False
    """Without `--command` or `--from`, a hook keeps what a teammate gave it."""
    remove: bool = False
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
        if os.path.isfile(path) and not os.path.islink(path) and _stays_inside(self.top, path):
            target = os.fsdecode(current_content(path) or b"\n")
            if "\n" not in target and Source("disk", self.directory).is_link_as_file(name):
                return os.path.normpath(os.path.join(os.path.dirname(path), target))
        return path

    @property
    def has_own_copy(self) -> bool:
        """True if one of the project's virtual environments holds navguide."""
        return any(
            os.path.isfile(os.path.join(self.top, environment, program))
            for environment in self.launch.environments
            for program in ("bin/navguide", "Scripts/navguide.exe")
        )

    def launch_for(self, *scripts: str) -> Launch:
        """The launch for a hook that replaces these scripts."""
        for script in scripts:
            if written := posix.launch_in(script):
                return self.kept(written)
            if earlier := PathFirstHook.read(script):
                return self.upgraded(earlier.launch)
        return self.launch

    def kept(self, written: Launch) -> Launch:
        """A written launch, changed only where the user has chosen something else."""
        url = self.launch.url if self.is_source_chosen else written.url
        return replace(self.launch if self.is_command_chosen else written, url=url)

    def upgraded(self, earlier: Launch) -> Launch:
        """An earlier release's launch, with the environments and the URL that it lacks."""
        launch = earlier.with_environments(self.launch.environments)
        return self.kept(replace(launch, url=earlier.url or self.launch.url))

    def text(self, path: str, root: str | None = None) -> str:
        """A file's text, as the changes so far leave it.

        A file that lies outside `root`, by default the project, is not read and counts as empty.
        """
        if not _stays_inside(root or self.top, path):
            return ""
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


def _stays_inside(root: str, path: str) -> bool:
    try:
        confined_path(root, path)
    except NavguideError:
        return False
    return True
