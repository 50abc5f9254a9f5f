from functools import partial
from typing import Annotated

from typer import Option

from navguide.app import find as file_search
from navguide.app.budgets import within_budget
from navguide.cli.console import Console
from navguide.cli.environment import request
from navguide.cli.options import (
    ExcludeOption,
    RootOption,
    TextArgument,
    TopOption,
    command,
    new_app,
    text_of,
)
from navguide.cli.progress import index_options
from navguide.core.text import printable, shortened
from navguide.report.json import encode

app = new_app()


@command(app, "find")
def find(
    console: Console,
    words: TextArgument,
    top: TopOption = 10,
    budget: Annotated[
        int | None, Option(min=1, metavar="TOKENS", help="The most to print, at 4 characters each.")
    ] = None,
    root: RootOption = None,
    exclude: ExcludeOption = None,
) -> int:
    """Rank the files for a task, a bug report or a traceback.

    \b
    Examples:
      navguide find where are refunds rounded
      pytest 2>&1 | navguide find - --top 3
    """
    text = text_of(words)
    results = file_search.find(
        request(root=root, exclude=exclude), text, top, index_options(console)
    )
    warnings = console.show_warnings()
    render = partial(_as_json, warnings) if console.format == "json" else _as_text
    console.emit(render(within_budget(results, budget, render)))
    return 0


def _as_json(warnings: dict[str, object], results: list[file_search.FileResult]) -> str:
    return encode({"results": [each.as_object() for each in results], **warnings})


def _as_text(results: list[file_search.FileResult]) -> str:
    lines = []
    for each in results:
        lines.append(each.path + (f"  # {each.description}" if each.description else ""))
        lines += [f"  original: {each.original}"] if each.original else []
        lines += [f"  {d.line}: {shortened(d.signature, 120)}" for d in each.declarations]
        lines += [f"  ({'; '.join(each.reasons[:3])})"] if each.reasons else []
    return "".join(f"{printable(line)}\n" for line in lines)
