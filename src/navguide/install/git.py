"""A pre-commit hook that verifies what is staged, beside whatever hook is already there."""

import os
import re
import shlex
import stat
from dataclasses import replace

from navguide.core.changes import Change, current_content
from navguide.core.errors import NavguideError
from navguide.install.marked import lines_between, split_around
from navguide.install.project import ABSENT, FIND_PROGRAM, InstallTarget, edit_text, find_program
from navguide.repo.git import Git

_MARKERS = ("# navguide: start", "# navguide: end")
_CALL = 'exec "$navguide" verify --pre-commit-hook --staged'
_NEW_SCRIPT = "#!/bin/sh\n"
_SET_ASIDE = ".before-navguide"
_WRAPPER = f'{_NEW_SCRIPT}exec "$0{_SET_ASIDE}" "$@"\n'
_SHELL_SCRIPT = re.compile(rb"#!.*[/ ](?:ba|da|k|z|a)?sh\b.*\n|(?!#!)[^\0]*\Z")


def changes(project: InstallTarget, *, remove: bool) -> list[Change]:
    hooks = Git(project.top).line("rev-parse", "--git-path", "hooks")
    path = os.path.normpath(os.path.join(project.top, hooks, "pre-commit"))
    present = current_content(path)
    if present is not None and not _SHELL_SCRIPT.match(present):
        return [] if remove else _wrapping(path, present, _block(project))
    if remove:
        return _unwrapped(edit_text(path, lambda text: _with_block(text, None), _is_edited))
    change = edit_text(
        path, lambda text: _with_block(text or _NEW_SCRIPT, _block(project)), _is_edited
    )
    if present is None:
        return [replace(change, mode=0o755)]
    _require_active(path)
    return [change]


def _block(project: InstallTarget) -> str:
    """Other branches, worktrees and repositories may share the hook, and have no guide."""
    directory = project.relative(project.directory, project.top)
    enter = (
        "" if directory == "." else f"  cd {shlex.quote('./' + directory)} 2>/dev/null || exit 0\n"
    )
    guide = shlex.quote(f"./{project.relative(project.guide)}")
    return (
        f"(\n{enter}"
        f"  [ -e {guide} ] || [ -e .navguide.toml ] ||\n"
        f"    git cat-file -e :{shlex.quote(project.relative(project.guide, project.top))}"
        " 2>/dev/null || exit 0\n"
        f"  {find_program(project, None)} ||\n    {ABSENT}\n"
        f"  {_CALL}\n"
        ") || exit 1"
    )


def _is_edited(script: str) -> bool:
    shapes = (
        r"\(|\) \|\| exit 1",
        r"(?:cd|git cat-file -e) .* 2>/dev/null \|\| exit 0",
        r"\[ -e .* \] \|\| \[ -e \.navguide\.toml \] \|\|",
        rf"{FIND_PROGRAM} \|\|",
        re.escape(ABSENT),
        re.escape(_CALL),
    )
    return not all(re.fullmatch("|".join(shapes), line) for line in lines_between(script, _MARKERS))


def _with_block(script: str, body: str | None) -> str:
    """Add our block at the top, because the script may end in `exec` or `exit`."""
    found = split_around(script, _MARKERS)
    if found is None and body is None:
        return script
    first_line = script[: script.find("\n") + 1] if script.startswith("#!") else ""
    before, after = found or (first_line, "\n" + script[len(first_line) :])
    if body is not None:
        return f"{before}{_MARKERS[0]}\n{body}\n{_MARKERS[1]}{after}"
    rest = before + after.removeprefix("\n")
    return "" if rest == _NEW_SCRIPT else rest


def _wrapping(path: str, program: bytes, block: str) -> list[Change]:
    """A hook in another language is set aside, and run after ours."""
    _require_active(path)
    if os.path.islink(path) or os.path.lexists(path + _SET_ASIDE):
        raise NavguideError(
            f"'{path}' is no shell script and cannot be set aside; "
            "have it run 'navguide verify --pre-commit-hook --staged'"
        )
    return [
        Change(path + _SET_ASIDE, None, program, _mode(path)),
        Change(path, program, _with_block(_WRAPPER, block).encode()),
    ]


def _unwrapped(change: Change) -> list[Change]:
    aside = change.path + _SET_ASIDE
    program = current_content(aside)
    if change.after != _WRAPPER.encode() or program is None:
        return [change]
    return [replace(change, after=program, mode=_mode(aside)), Change(aside, program, None)]


def _require_active(path: str) -> None:
    if not os.access(path, os.X_OK):
        raise NavguideError(f"'{path}' is not executable, and installing would switch it on")


def _mode(path: str) -> int:
    return stat.S_IMODE(os.stat(path).st_mode)
