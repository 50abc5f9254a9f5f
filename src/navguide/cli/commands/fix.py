"""The commands that edit a guide."""

from collections.abc import Callable
from typing import Annotated

from typer import Argument, Option

from navguide.app.guide import LoadedGuide, load_guide
from navguide.cli.apply_changes import apply_or_preview
from navguide.cli.console import Console
from navguide.cli.environment import request
from navguide.cli.options import (
    CheckOption,
    DiffOption,
    GuideArgument,
    GuideOption,
    IndentOption,
    RootOption,
    command,
    new_app,
    one_guide,
)
from navguide.core.locks import project_locked
from navguide.guide.edit.draft import Revision
from navguide.repo.locate import Request, locate

app = new_app()


def _revise(
    console: Console,
    asked: Request,
    revise: Callable[[LoadedGuide], Revision],
    *,
    check: bool,
    diff: bool,
) -> int:
    with project_locked(locate(asked).guide):
        loaded = load_guide(asked.fresh())
        if not loaded.is_readable:
            return console.report([loaded.document.report()])
        revision = revise(loaded)
        reports = [loaded.report(revision)]
        return apply_or_preview(
            console, [loaded.change(revision)], check=check, diff=diff, reports=reports
        )


@command(app, "fix", checking=True)
def fix(
    console: Console,
    file: GuideArgument = None,
    guide: GuideOption = None,
    root: RootOption = None,
    prune: Annotated[bool, Option("--prune", help="Remove the lines of what is gone.")] = False,
    check: CheckOption = False,
    diff: DiffOption = False,
) -> int:
    """Repair a stale guide: follow renames and moves.

    Exits 0 only if the guide then verifies.

    \b
    Examples:
      navguide fix --diff
      navguide fix --prune
    """
    asked = request(one_guide(file, guide), root)
    return _revise(console, asked, lambda found: found.fix(prune=prune), check=check, diff=diff)


@command(app, "add")
def add(
    console: Console,
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Files or directories.")],
    comment: Annotated[str | None, Option(metavar="TEXT", help="What they are for.")] = None,
    guide: GuideOption = None,
    root: RootOption = None,
    check: CheckOption = False,
    diff: DiffOption = False,
) -> int:
    """List new paths, each under the right parent.

    \b
    Example:
      navguide add src/billing/refunds.py --comment "Partial and full refunds"
    """
    asked = request(guide, root)
    return _revise(console, asked, lambda found: found.add(paths, comment), check=check, diff=diff)


@command(app, "fmt", checking=True)
def fmt(
    console: Console,
    file: GuideArgument = None,
    guide: GuideOption = None,
    root: RootOption = None,
    indent: IndentOption = 2,
    check: CheckOption = False,
    diff: DiffOption = False,
) -> int:
    """Normalise a guide's bullets, indentation and comments.

    \b
    Example:
      navguide fmt --check
    """
    asked = request(one_guide(file, guide), root)
    return _revise(console, asked, lambda found: found.format(indent), check=check, diff=diff)
