"""The commands that change a view."""

import json
import os
from contextlib import suppress
from typing import Annotated, Literal

from typer import Argument, Option

from navguide.app.views import Workspace, refreshes
from navguide.cli.commands.view.shared import Virtual, on_workspace, snapshots, tell, view
from navguide.cli.console import Console
from navguide.cli.options import ExcludeOption, command
from navguide.core import disk
from navguide.core.errors import NavguideError
from navguide.core.text import counted

Target = Annotated[str, Argument(metavar="TO", help="A free path, or a folder to go into.")]
Sources = Annotated[list[str], Argument(metavar="PATH...", help="In the view. Quote a glob.")]
Name = Annotated[str, Argument(metavar="NAME")]


@command(view, "init")
def init(
    console: Console,
    path: Annotated[str, Argument(metavar="DIR")],
    strategy: Annotated[
        Literal["reflink", "symlink", "virtual"],
        Option(help="Copies; links, which are not read-only; or no files at all."),
    ] = "reflink",
) -> int:
    """Make a workspace."""
    Workspace.init(path, strategy)
    warning = "; a write through its links changes the original" if strategy == "symlink" else ""
    console.say(f"created {path}{warning}")
    return console.report([])


@on_workspace(view, "map")
def map_source(
    console: Console,
    workspace: Workspace,
    source: Annotated[str, Argument(metavar="SOURCE")],
    mount: Virtual,
    exclude: ExcludeOption = None,
    gitignore: Annotated[bool, Option("--gitignore", help="Leave out what git ignores.")] = False,
) -> int:
    """Show a folder or a file in the view."""
    return tell(
        console, workspace, workspace.map(source, mount, exclude=exclude or (), gitignore=gitignore)
    )


@on_workspace(view, "map-batch")
def map_batch(
    console: Console,
    workspace: Workspace,
    from_json: Annotated[str, Option(metavar="FILE", help="An object, from source to path.")],
) -> int:
    """Show many single files."""
    try:
        pairs = [(a, os.fspath(b)) for a, b in json.loads(disk.content(from_json, 1 << 28)).items()]
    except (ValueError, AttributeError, TypeError, RecursionError) as error:
        raise NavguideError(
            f"{from_json}: expected an object from source to path ({error})"
        ) from None
    return tell(console, workspace, workspace.map_batch(pairs))


@on_workspace(view, "unmap")
def unmap(console: Console, workspace: Workspace, mount: Virtual) -> int:
    """Take out a source's entries, wherever they are now."""
    count = workspace.unmap(mount).entries_removed
    console.say(f"removed {counted(count, 'entry', 'entries')}")
    return console.report([], extra={"entries_removed": count})


@on_workspace(view, "mv")
def mv(console: Console, workspace: Workspace, path: Sources, to: Target) -> int:
    """Move entries."""
    workspace.place(path, to)
    return console.report([])


@on_workspace(view, "cp")
def cp(console: Console, workspace: Workspace, path: Sources, to: Target) -> int:
    """Show entries in a second place."""
    workspace.place(path, to, copy=True)
    return console.report([])


@on_workspace(view, "rename")
def rename(console: Console, workspace: Workspace, path: Virtual, name: Name) -> int:
    """Give an entry another name in its folder."""
    workspace.rename(path, name)
    return console.report([])


@on_workspace(view, "mkdir")
def mkdir(console: Console, workspace: Workspace, path: Virtual) -> int:
    """Make a folder."""
    workspace.mkdir(path)
    return console.report([])


@on_workspace(view, "rmdir")
def rmdir(
    console: Console,
    workspace: Workspace,
    path: Virtual,
    recursive: Annotated[bool, Option("--recursive", "-r", help="With all that it holds.")] = False,
) -> int:
    """Take a folder or a file out of the view, for good."""
    workspace.rmdir(path, recursive)
    return console.report([])


@on_workspace(view, "refresh")
def refresh(
    console: Console,
    workspace: Workspace,
    verify_hashes: Annotated[bool, Option("--verify-hashes", help="Compare all content.")] = False,
) -> int:
    """Bring in the sources' changes, and repair the copies."""
    return tell(console, workspace, workspace.refresh_with_hash_verification(verify_hashes))


@on_workspace(view, "watch")
def watch(
    console: Console,
    workspace: Workspace,
    interval: Annotated[
        float, Option("--interval", "-i", min=0, metavar="SECONDS", help="Between full rescans.")
    ] = 60,
) -> int:
    """Refresh whenever a source changes, until Ctrl-C."""
    earlier = None
    with suppress(KeyboardInterrupt):
        for result in refreshes(workspace, interval):
            if result.added or result.refreshed or result.removed or result.problems != earlier:
                tell(console, workspace, result)
            earlier = result.problems
    return 0


@on_workspace(snapshots, "create")
def create(console: Console, workspace: Workspace, name: Name) -> int:
    """Freeze the view as it is."""
    workspace.snapshot(name)
    return console.report([])


@on_workspace(snapshots, "destroy")
def destroy(console: Console, workspace: Workspace, name: Name) -> int:
    """Remove a snapshot."""
    workspace.destroy_snapshot(name)
    return console.report([])
