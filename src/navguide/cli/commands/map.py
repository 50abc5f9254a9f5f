import os
from typing import Annotated, Any

from typer import Argument, Option

from navguide.app.maps import plan_clean, plan_update, plan_with_options, tier_text
from navguide.cli.apply_changes import apply_or_preview
from navguide.cli.console import Console
from navguide.cli.environment import request
from navguide.cli.options import (
    CheckOption,
    DiffOption,
    ExcludeOption,
    ForceOption,
    RootOption,
    command,
    group,
    new_app,
)
from navguide.cli.progress import index_options
from navguide.core.diagnostics import has_errors
from navguide.core.errors import NavguideError
from navguide.core.locks import project_locked
from navguide.core.paths import within

app = new_app()
maps = group(
    app,
    "map",
    """Keep an index and a map in each directory that people work in.

    \b
    Examples:
      navguide map build
      navguide map show src/billing --tier 1
      navguide map validate --fix
    """,
)


def _update(
    console: Console,
    root: str | None,
    *,
    force: bool,
    check: bool = False,
    diff: bool = False,
    explain: bool = False,
    **chosen: Any,
) -> int:
    with project_locked(request(root=root).project_tree().root):
        found, notes = plan_with_options(
            request(root=root), index_options(console), chosen, force=force
        )
        notes = notes if explain else []
        status = apply_or_preview(
            console,
            found.changes,
            check=check,
            diff=diff,
            reports=found.remaining,
            extra={"notes": notes} if notes else {},
        )
    for note in notes:
        (console.tell if diff else console.say)(note)
    return status


@command(maps, "build", checking=True)
def build(
    console: Console,
    root: RootOption = None,
    force: ForceOption = False,
    check: CheckOption = False,
    diff: DiffOption = False,
    depth: Annotated[int | None, Option(min=0, metavar="N", help="0 maps only the root.")] = None,
    exclude: ExcludeOption = None,
    fold: Annotated[
        bool | None, Option(help="One pair for a chain such as src/main/java.", show_default=False)
    ] = None,
) -> int:
    """Write each directory's pair. Notes survive, and the options are kept in .navguide.toml.

    Fixtures, vendored code, agents' rules and the like get none, unless --exclude '!DIR/' asks.
    """
    chosen = {"depth": depth, "exclude": tuple(exclude) if exclude else None, "fold": fold}
    return _update(console, root, force=force, check=check, diff=diff, explain=True, **chosen)


@command(maps, "patch", checking=True)
def patch(
    console: Console,
    paths: Annotated[list[str] | None, Argument(metavar="PATH...", help="What changed.")] = None,
    root: RootOption = None,
    force: ForceOption = False,
) -> int:
    """Renew the pairs whose text would differ.

    Changes are found without PATH too, so the result always equals a build.
    """
    top = request(root=root).project_tree().root
    for path in paths or ():
        if all(within(top, os.path.realpath(os.path.join(s, path))) is None for s in (".", top)):
            raise NavguideError(f"'{path}' is outside the root")
    return _update(console, root, force=force)


@command(maps, "validate", checking=True)
def validate(
    console: Console,
    root: RootOption = None,
    fix: Annotated[bool, Option("--fix", help="Repair what is found.")] = False,
    force: ForceOption = False,
) -> int:
    """Fail on a missing, stale, orphaned or broken map file."""
    if fix:
        return _update(console, root, force=force)
    return console.report(
        plan_update(request(root=root), index_options(console)).reports, "Maps verified"
    )


@command(maps, "show")
def show(
    console: Console,
    directory: Annotated[str | None, Argument(metavar="DIR")] = None,
    tier: Annotated[
        int | None, Option(min=0, max=1, metavar="0|1", help="Default: 1 with a DIR, else 0.")
    ] = None,
    root: RootOption = None,
) -> int:
    """Print what an agent should load."""
    top = request(root=root).project_tree().root
    place = os.path.join(top if root else os.curdir, directory) if directory else top
    place = directory if directory and not os.path.isdir(place) else place
    text = tier_text(top, place, int(bool(directory)) if tier is None else tier)
    return console.answer({"text": text}, text.expandtabs().removesuffix("\n").split("\n"))


@command(maps, "clean")
def clean(
    console: Console,
    root: RootOption = None,
    force: Annotated[bool, Option("--force", help="Remove maps with notes too.")] = False,
    check: CheckOption = False,
    diff: DiffOption = False,
) -> int:
    """Remove our files, except those with notes."""
    with project_locked(request(root=root).project_tree().root):
        found = plan_clean(request(root=root), index_options(console), force=force)
        kept = [each for each in found.remaining if has_errors(each.diagnostics)]
        for report in kept:
            console.say(f"kept {report.file}, which has notes or edits")
        warnings = [each for each in found.remaining if each not in kept]
        return apply_or_preview(console, found.changes, check=check, diff=diff, reports=warnings)
