from typing import Annotated

from typer import Argument

from navguide.app import scan as tree_scan
from navguide.cli.commands.dump import write_or_print
from navguide.cli.console import Console
from navguide.cli.environment import request
from navguide.cli.options import (
    ExcludeOption,
    ForceOption,
    OutputOption,
    RootOption,
    command,
    new_app,
)
from navguide.core.errors import NavguideError
from navguide.core.text import counted

app = new_app()


@command(app, "scan", checking=True)
def scan(
    console: Console,
    documents: Annotated[
        list[str] | None,
        Argument(metavar="DOC...", help="Default: agent files, READMEs and architecture notes."),
    ] = None,
    root: RootOption = None,
    exclude: ExcludeOption = None,
) -> int:
    """Check the project trees drawn in READMEs and agent instructions.

    \b
    Examples:
      navguide scan
      navguide scan CLAUDE.md --verbose
    """
    results = tree_scan.scan(request(root=root, exclude=exclude), documents or [], console.warn)
    for result in results:
        for reading in result.readings:
            outcome = (
                f"skipped: {reading.skipped}"
                if reading.skipped
                else f"checked from '{reading.base or '.'}'"
            )
            console.note(f"{result.report.file}:{reading.block.rows[0].line}: {outcome}")
    trees = [reading for result in results for reading in result.checked]
    entries = sum(reading.count("found", "stale") for reading in trees)
    figures = {"documents": len(results), "trees": len(trees), "entries": entries}
    status = console.report([each.report for each in results], "Project trees verified", figures)
    if not documents and console.mode in ("default", "github-actions"):
        checked = f"{counted(len(trees), 'tree')} and {counted(entries, 'entry', 'entries')}"
        console.say(f"checked {checked} in {counted(len(results), 'document')}")
    return status


@command(app, "import")
def import_tree(
    console: Console,
    document: Annotated[str, Argument(metavar="DOC", help="A document with a project tree.")],
    root: RootOption = None,
    output: OutputOption = None,
    force: ForceOption = False,
) -> int:
    """Turn such a tree into a guide, with its descriptions.

    \b
    Example:
      navguide import CLAUDE.md --output AGENTIC_NAVIGATION_GUIDE.md
    """
    from navguide.trees.convert import to_guide

    (result,) = tree_scan.scan(request(root=root), [document], console.warn)
    if not result.readings:
        return console.report([result.report])
    if not result.checked:
        raise NavguideError(
            f"no tree in '{document}' describes this repository ({result.readings[0].skipped}); "
            "<!-- navguide: base=. --> before one says that it does"
        )
    return write_or_print(console, to_guide(result.checked), output, force=force, source=document)
