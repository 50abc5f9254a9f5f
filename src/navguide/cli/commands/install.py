import os
import shutil
import sys
import sysconfig
from typing import Annotated

from typer import Option

from navguide.app.installing import advice_for, project_at
from navguide.cli.changing import conclude
from navguide.cli.console import Console
from navguide.cli.options import (
    CheckOption,
    DiffOption,
    ForceOption,
    RootOption,
    command,
    group,
    new_app,
)
from navguide.cli.variables import variable
from navguide.install import agents, claude, git, github, mcp
from navguide.install.project import Project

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


def _project(root: str | None, *, needs_guide: bool) -> Project:
    scripts = os.pathsep.join([sysconfig.get_path("scripts"), os.path.dirname(sys.argv[0])])
    program = shutil.which("navguide", path=scripts) or shutil.which("navguide") or "navguide"
    start = root or variable("ROOT") or os.curdir
    return project_at(start, os.path.abspath(program), needs_guide=needs_guide)


@command(install, "claude")
def install_claude(
    console: Console,
    root: RootOption = None,
    check: CheckOption = False,
    diff: DiffOption = False,
    remove: Remove = False,
) -> int:
    """Verify after each edit by Claude Code, and import the guide from CLAUDE.md."""
    changes = claude.changes(_project(root, needs_guide=not remove), remove=remove)
    return conclude(console, changes, check=check, diff=diff)


@command(install, "git")
def install_git(
    console: Console,
    root: RootOption = None,
    check: CheckOption = False,
    diff: DiffOption = False,
    remove: Remove = False,
) -> int:
    """Verify what is staged before each commit."""
    changes = git.changes(_project(root, needs_guide=not remove), remove=remove)
    return conclude(console, changes, check=check, diff=diff)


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
    changes = github.changes(project, source, remove=remove, force=force)
    return conclude(console, changes, check=check, diff=diff)


@command(install, "agents")
def install_agents(
    console: Console,
    root: RootOption = None,
    check: CheckOption = False,
    diff: DiffOption = False,
    remove: Remove = False,
) -> int:
    """Tell agents of the guide, in AGENTS.md and in Cursor's and Copilot's files."""
    project = _project(root, needs_guide=not remove)
    changes = agents.changes(project, advice_for(project.directory), remove=remove)
    return conclude(console, changes, check=check, diff=diff)


@command(install, "mcp")
def install_mcp(
    console: Console,
    root: RootOption = None,
    check: CheckOption = False,
    diff: DiffOption = False,
    remove: Remove = False,
) -> int:
    """Register the MCP server in .mcp.json."""
    changes = mcp.changes(_project(root, needs_guide=False), remove=remove)
    return conclude(console, changes, check=check, diff=diff)
