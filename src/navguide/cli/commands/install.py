import os
import shutil
import sys
import sysconfig
from typing import Annotated

from typer import Option

from navguide.app.install import plan, project_at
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
from navguide.core.locks import project_locked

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


def _run(
    console: Console, name: str, root: str | None, source: str | None, remove: bool, **how: bool
) -> int:
    scripts = os.pathsep.join([sysconfig.get_path("scripts"), os.path.dirname(sys.argv[0])])
    program = shutil.which("navguide", path=scripts) or shutil.which("navguide") or "navguide"
    start = root or variable("ROOT") or os.curdir
    project = project_at(start, os.path.abspath(program), needs_guide=name != "mcp" and not remove)
    with project_locked(project.top):
        changes = plan(name, project, source, remove=remove)
        return apply_or_preview(
            console, changes, check=how["check"], diff=how["diff"], force=how["force"]
        )


def _register(name: str, help: str) -> None:
    def action(
        console: Console,
        root: RootOption = None,
        check: CheckOption = False,
        diff: DiffOption = False,
        remove: Remove = False,
        force: ForceOption = False,
    ) -> int:
        return _run(console, name, root, None, remove, check=check, diff=diff, force=force)

    command(install, name, help=help)(action)


_register("claude", "Verify after each edit by Claude Code, and import the guide from CLAUDE.md.")
_register("git", "Verify what is staged before each commit.")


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
    return _run(console, "github", root, source, remove, check=check, diff=diff, force=force)


_register("agents", "Tell agents of the guide, in AGENTS.md and in Cursor's and Copilot's files.")
_register("mcp", "Register the MCP server in .mcp.json.")
