import os
import shutil
import sys
import sysconfig
from collections.abc import Callable
from functools import partial
from typing import Annotated

from typer import Option

from navguide.app.install import project_at
from navguide.cli.apply_changes import apply_or_preview
from navguide.cli.console import Console
from navguide.cli.environment import variable
from navguide.cli.options import (
    CheckOption,
    DiffOption,
    ForceOption,
    RootOption,
    command,
    group,
    new_app,
)
from navguide.core.changes import Change
from navguide.core.locks import project_locked
from navguide.install import claude, git, github, instructions, mcp
from navguide.install.project import InstallTarget

app = new_app()
install = group(
    app,
    "install",
    """Set up hooks, CI and agent instructions.

    \b
    Examples:
      navguide install git
      navguide install claude --diff
      navguide install agents --remove
    """,
)

Remove = Annotated[bool, Option("--remove", help="Take out what this command put in.")]


def _project(root: str | None, *, needs_guide: bool) -> InstallTarget:
    scripts = os.pathsep.join([sysconfig.get_path("scripts"), os.path.dirname(sys.argv[0])])
    program = shutil.which("navguide", path=scripts) or shutil.which("navguide") or "navguide"
    start = root or variable("ROOT") or os.curdir
    return project_at(start, os.path.abspath(program), needs_guide=needs_guide)


def _apply(
    console: Console,
    project: InstallTarget,
    plan: Callable[[], list[Change]],
    *,
    check: bool,
    diff: bool,
    force: bool,
) -> int:
    with project_locked(project.top):
        return apply_or_preview(console, plan(), check=check, diff=diff, force=force)


@command(install, "claude")
def install_claude(
    console: Console,
    root: RootOption = None,
    check: CheckOption = False,
    diff: DiffOption = False,
    remove: Remove = False,
    force: ForceOption = False,
) -> int:
    """Verify after each edit by Claude Code, and import the guide from CLAUDE.md."""
    project = _project(root, needs_guide=not remove)
    plan = partial(claude.changes, project, remove=remove)
    return _apply(console, project, plan, check=check, diff=diff, force=force)


@command(install, "git")
def install_git(
    console: Console,
    root: RootOption = None,
    check: CheckOption = False,
    diff: DiffOption = False,
    remove: Remove = False,
    force: ForceOption = False,
) -> int:
    """Verify what is staged before each commit."""
    project = _project(root, needs_guide=not remove)
    plan = partial(git.changes, project, remove=remove)
    return _apply(console, project, plan, check=check, diff=diff, force=force)


@command(install, "github")
def install_github(
    console: Console,
    source: Annotated[
        str | None,
        Option("--from", metavar="SPEC", help="What pip installs. Default: this copy's git URL."),
    ] = None,
    root: RootOption = None,
    check: CheckOption = False,
    diff: DiffOption = False,
    remove: Remove = False,
    force: ForceOption = False,
) -> int:
    """Verify in GitHub Actions, on each push and pull request."""
    project = _project(root, needs_guide=not remove)
    plan = partial(github.changes, project, source, remove=remove)
    return _apply(console, project, plan, check=check, diff=diff, force=force)


@command(install, "agents")
def install_agents(
    console: Console,
    root: RootOption = None,
    check: CheckOption = False,
    diff: DiffOption = False,
    remove: Remove = False,
    force: ForceOption = False,
) -> int:
    """Tell agents of the guide, in AGENTS.md and in Cursor's and Copilot's files."""
    project = _project(root, needs_guide=not remove)
    plan = partial(
        instructions.changes, project, instructions.advice_for(project.directory), remove=remove
    )
    return _apply(console, project, plan, check=check, diff=diff, force=force)


@command(install, "mcp")
def install_mcp(
    console: Console,
    root: RootOption = None,
    check: CheckOption = False,
    diff: DiffOption = False,
    remove: Remove = False,
    force: ForceOption = False,
) -> int:
    """Register the MCP server in .mcp.json."""
    project = _project(root, needs_guide=False)
    plan = partial(mcp.changes, project, remove=remove)
    return _apply(console, project, plan, check=check, diff=diff, force=force)
