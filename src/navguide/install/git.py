"""The check before a commit, wherever this repository keeps its hooks."""

import os
import re
import shlex
import stat
from dataclasses import replace

from navguide.core.changes import Change, current_content
from navguide.core.disk import git_directories
from navguide.core.errors import NavguideError
from navguide.core.paths import is_in_git_directory, within
from navguide.install import earlier_forms, managers
from navguide.install.launch import Launch
from navguide.install.marked import SCRIPT_MARKERS, lines_between, split_around
from navguide.install.project import InstallTarget
from navguide.repo.git import Git

_NEW_SCRIPT = "#!/bin/sh\n"
_SET_ASIDE = ".before-navguide"
_WRAPPER = f'{_NEW_SCRIPT}exec "$0{_SET_ASIDE}" "$@"\n'
_SHELL_SCRIPT = re.compile(rb"#!.*[/ ](?:ba|da|k|z|a)?sh\b.*\n|(?!#!)[^\0]*\Z")
_OWN_COPY = re.compile(r'PATH="\$PATH":.*')


class SharedHooksError(NavguideError):
    """The hooks lie outside the repository."""


def install(project: InstallTarget, *, force: bool) -> None:
    named = Git(project.top).line("rev-parse", "--git-path", "hooks")
    hooks = os.path.normpath(os.path.join(project.top, named))
    script = os.path.join(hooks, "pre-commit")
    is_private = (
        within(os.path.realpath(git_directories(project.top)[1]), os.path.realpath(hooks))
        is not None
    )
    is_inside = is_private or within(project.top, os.path.realpath(hooks)) is not None
    lines = lines_between(project.text(script), SCRIPT_MARKERS) if os.path.isdir(hooks) else []
    if (
        project.keeps_earlier_forms
        and lines
        and all(map(earlier_forms.GIT_HOOK_LINE.fullmatch, lines))
    ):
        return
    husky = _husky_script(project, hooks)
    if husky:
        _set_block(
            project, husky, None if project.remove else _block(project, husky, is_private=False)
        )
    # A manager rewrites the script whenever it installs, so ours goes into its settings.
    is_managed = bool(husky) or managers.install(project, script)
    if is_managed or project.remove:
        if lines and script != husky and (is_inside or force or project.remove):
            _set_block(project, script, None)
    elif is_inside or (force and hooks != os.devnull):
        _set_block(project, script, _block(project, script, is_private=is_private))
    else:
        remedy = (
            "turns hooks off"
            if hooks == os.devnull
            else "other repositories may share; --force writes there"
        )
        raise SharedHooksError(f"core.hooksPath is '{hooks}', which {remedy}")


def _husky_script(project: InstallTarget, hooks: str) -> str | None:
    if hooks.endswith(os.path.join(".husky", "_")) and within(project.top, hooks):
        return os.path.join(os.path.dirname(hooks), "pre-commit")
    home = os.path.join(project.top, ".husky")
    manifest = project.text(os.path.join(project.top, "package.json"))
    is_used = os.path.isdir(home) or re.search(r'"prepare"\s*:\s*"[^"]*\bhusky\b', manifest)
    return os.path.join(home, "pre-commit") if is_used else None


def _block(project: InstallTarget, script: str, *, is_private: bool) -> str:
    check = f"{project.launch_for(project.text(script)).for_git()} || exit 1"
    if not is_private:
        return check
    # This script is never committed, so it can also find a copy that is not on PATH.
    home = shlex.quote(os.path.dirname(project.program).replace(os.sep, "/"))
    return f'(\n  PATH="$PATH":{home}\n  {check}\n) || exit 1'


def _is_edited(script: str) -> bool:
    def is_ours(line: str) -> bool:
        launch = Launch.written_in(line)
        is_check = launch is not None and line == f"{launch.for_git()} || exit 1"
        return is_check or bool(
            _OWN_COPY.fullmatch(line) or earlier_forms.GIT_HOOK_LINE.fullmatch(line)
        )

    return not all(map(is_ours, lines_between(script, SCRIPT_MARKERS)))


def _set_block(project: InstallTarget, path: str, block: str | None) -> None:
    root = _root_of(project, path)
    present = current_content(path)
    is_husky_s = ".husky" in path.split(os.sep)  # Husky runs a script whatever its mode.
    if present is not None and block and not is_husky_s and not os.access(path, os.X_OK):
        raise NavguideError(f"'{path}' is not executable, and installing would switch it on")
    if present is not None and not _SHELL_SCRIPT.match(present):
        changes = _wrapping(root, path, present, block) if block else []
    else:
        change = project.revision(
            path,
            lambda text: _with_block(text or _NEW_SCRIPT * bool(block), block),
            _is_edited,
            root,
        )
        changes = (
            _unwrapped(change)
            if block is None
            else [replace(change, mode=None if present else 0o755)]
        )
    for each in changes:
        project.add(each)


def _root_of(project: InstallTarget, script: str) -> str:
    """A script in the work tree may have come with the clone, so it must stay inside the project.

    A script in git's own directory, or outside the project, is where the user put it.
    """
    inside = within(project.top, script)
    if inside is None or is_in_git_directory(inside):
        return os.path.dirname(os.path.realpath(script))
    return project.top


def _with_block(script: str, body: str | None) -> str:
    """Add our block at the top, because the script may end in `exec` or `exit`."""
    found = split_around(script, SCRIPT_MARKERS)
    if found is None and body is None:
        return script
    first_line = script[: script.find("\n") + 1] if script.startswith("#!") else ""
    before, after = found or (first_line, "\n" + script[len(first_line) :])
    if body is not None:
        return f"{before}{SCRIPT_MARKERS[0]}\n{body}\n{SCRIPT_MARKERS[1]}{after}"
    rest = before + after.removeprefix("\n")
    return "" if rest == _NEW_SCRIPT else rest


def _wrapping(root: str, path: str, program: bytes, block: str) -> list[Change]:
    """A hook in another language is set aside, and run after ours."""
    if os.path.islink(path) or os.path.lexists(path + _SET_ASIDE):
        raise NavguideError(
            f"'{path}' is no shell script and cannot be set aside; "
            "have it run 'navguide lint --staged --since HEAD --pre-commit-hook'"
        )
    return [
        Change(path + _SET_ASIDE, None, program, _mode(path), root=root),
        Change(path, program, _with_block(_WRAPPER, block).encode(), root=root),
    ]


def _unwrapped(change: Change) -> list[Change]:
    aside = change.path + _SET_ASIDE
    program = current_content(aside)
    if change.after != _WRAPPER.encode() or program is None:
        return [change]
    return [
        replace(change, after=program, mode=_mode(aside)),
        Change(aside, program, None, root=change.root),
    ]


def _mode(path: str) -> int:
    return stat.S_IMODE(os.stat(path).st_mode)
