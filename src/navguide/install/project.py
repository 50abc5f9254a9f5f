"""What an installer needs to know, and how it edits a file that is not ours."""

import os
import shlex
from collections.abc import Callable
from dataclasses import dataclass

from navguide.core.changes import Change, current_content
from navguide.core.errors import NavguideError
from navguide.core.paths import within
from navguide.core.text import BYTE_ORDER_MARK, printable

Revise = Callable[[str], str]
"""Gets "" for an absent file, and returns "" for one that should go."""
Judge = Callable[[str], bool]
"""Whether a person has changed the part of a file that `Revise` would replace."""

FIND_PROGRAM = (
    r"""navguide=(?:"\$\w+"/)?(?:[\w@%+=:,./-]+|'(?:[^']|'"'"')*'); """
    r"""\[ -x "\$navguide" \] \|\| navguide=\$\(command -v navguide\)"""
)
"""Matches whatever `find_program` has written."""


@dataclass(frozen=True, slots=True)
class InstallTarget:
    """All paths are absolute and real."""

    directory: str
    """Where a bare `navguide verify` finds the guide."""
    top: str
    """The top of the repository, or `directory` if there is none."""
    guide: str
    program: str
    """This installation's `navguide`."""

    def __post_init__(self) -> None:
        for path in (self.guide, self.program):
            if printable(path) != path:
                raise NavguideError(f"cannot install for '{path}': it has a control character")

    def relative(self, path: str, start: str | None = None) -> str:
        return os.path.relpath(path, start or self.directory).replace(os.sep, "/")

    def edit(self, path: str, revise: Revise, is_edited: Judge = lambda text: False) -> Change:
        if within(self.top, os.path.realpath(path)) is None:
            raise NavguideError(f"'{path}' is behind a link that leaves the project")
        return edit_text(path, revise, is_edited)


def edit_text(path: str, revise: Revise, is_edited: Judge) -> Change:
    before = current_content(path)
    try:
        text = (before or b"").decode()
        mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
        revised = revise(text[len(mark) :])
    except (ValueError, RecursionError) as error:
        raise NavguideError(f"'{path}' was left untouched: {error}") from None
    if mark + revised == text:
        return Change(path, before, before)
    after = (mark + revised).encode() if revised else None
    return Change(path, before, after, needs_force=is_edited(text[len(mark) :]))


def find_program(project: InstallTarget, project_variable: str | None) -> str:
    """Shell text that sets `$navguide` to this installation, or else to the one on PATH.

    A path inside the project or the home directory is written relative to it, so that a committed
    hook names nobody's account.
    """
    bases = {project_variable: project.directory, "HOME": os.path.expanduser("~")}
    word = shlex.quote(project.program.replace(os.sep, "/"))
    for variable, base in reversed(bases.items()):
        if variable and (inside := within(base, project.program)):
            word = f'"${variable}"/{shlex.quote(inside)}'
    return f'navguide={word}; [ -x "$navguide" ] || navguide=$(command -v navguide)'


ABSENT = (
    "{ echo 'navguide is not installed or not on PATH, "
    "so the navigation guide was not checked' >&2; exit 1; }"
)
