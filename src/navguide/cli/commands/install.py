import os
import shutil
import sys
import sysconfig
from typing import Annotated

from typer import Option

from navguide.app.install import Order, after_writing, plan, project_at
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
      navguide install all
      navguide install claude --diff
      navguide install agents --remove
    """,
)

Remove = Annotated[bool, Option("--remove", help="Take out what this command put in.")]


Command = Annotated[
    str | None,
    Option(
        "--command", metavar="WORDS", help="How hooks start navguide, such as 'uv run navguide'."
    ),
]
Source = Annotated[
    str | None,
    Option(
        "--from", metavar="SPEC", help="Where others get navguide. Default: this copy's git URL."
    ),
]


def _run(console: Console, order: Order, root: str | None, *, diff: bool) -> int:
    scripts = os.pathsep.join([sysconfig.get_path("scripts"), os.path.dirname(sys.argv[0])])
    program = shutil.which("navguide", path=scripts) or shutil.which("navguide") or "navguide"
    project = project_at(root or variable("ROOT") or os.curdir, os.path.abspath(program), order)
    with project_locked(project.top):
        changes = plan(project, order)
        notes = list(dict.fromkeys(project.notes)) if changes or order.name == "all" else []
        extra = {"notes": notes} if notes else {}
        status = apply_or_preview(
            console, changes, check=order.check, diff=diff, force=order.force, extra=extra
        )
        if not (status or order.check or diff):
            after_writing(changes, project.top)
    for note in notes:
        (console.tell if diff else console.say)(note)
    return status


def _register(name: str, help: str) -> None:
    def action(
        console: Console,
        root: RootOption = None,
        check: CheckOption = False,
        diff: DiffOption = False,
        remove: Remove = False,
        force: ForceOption = False,
        words: Command = None,
        source: Source = None,
    ) -> int:
        return _run(console, Order(name, words, source, remove, check, force), root, diff=diff)

    command(install, name, help=help)(action)


_register("all", "Set up the hook manager, agents and CI that this repository uses.")
_register("git", "Lint what each commit would break.")
_register("github", "Lint what each push or pull request breaks, in GitHub Actions.")
_register("claude", "Tell Claude Code what it makes false, and have it load the guide.")
for _name, _title in {
    "codex": "Codex",
    "copilot": "Copilot",
    "cursor": "Cursor",
    "gemini": "Gemini CLI",
}.items():
    _register(_name, f"Tell {_title} what it makes false, and give it the MCP server.")
_register("agents", "Tell agents of navguide, in AGENTS.md.")
_register("skill", "Give agents a skill that writes or refreshes the guide.")
_register("mcp", "Register the MCP server in .mcp.json.")
