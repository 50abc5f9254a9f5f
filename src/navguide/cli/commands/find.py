from functools import partial
from itertools import groupby
from typing import Annotated

from typer import Argument, Option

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
from navguide.core.text import counted, printable, shortened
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
    inside: Annotated[
        str, Option("--in", metavar="PATH", help="Search only here.", show_default=False)
    ] = "",
) -> int:
    """Rank the files for a task, a bug report or a traceback.

    \b
    Examples:
      navguide find where are refunds rounded
      pytest 2>&1 | navguide find - --top 3
    """
    text = text_of(words)
    results = file_search.find(
        request(root=root, exclude=exclude), text, top, index_options(console), inside=inside
    )
    warnings = console.show_warnings()
    render = partial(_as_json, warnings) if console.format == "json" else _as_text
    console.emit(render(within_budget(results, budget, render)))
    if not results:
        console.tell("no file matches")
    return 0


@command(app, "uses")
def uses(
    console: Console,
    subject: Annotated[str, Argument(metavar="SYMBOL|PATH")],
    root: RootOption = None,
    exclude: ExcludeOption = None,
) -> int:
    """List who uses a symbol or a file. It goes by names and imports, not types.

    \b
    Examples:
      navguide uses Cart.add
      navguide uses src/pay.py
    """
    found = file_search.uses(request(root=root, exclude=exclude), subject, index_options(console))
    lines = []
    for is_test, uses_there in groupby(found, key=lambda each: each.is_test):
        lines += ["In tests:"] * is_test
        for (path, symbol), same in groupby(uses_there, key=lambda each: (each.path, each.symbol)):
            first, *rest = same
            more = f" (and {len(rest)} more)" * bool(rest)
            lines.append(
                f"{path}:{first.line}: {f'in {symbol}: ' * bool(symbol)}{first.text}{more}"
            )
    status = console.answer({"uses": [each._asdict() for each in found]}, lines)
    console.tell(f"{counted(len(found), 'use')}, by name and import: types are not followed")
    return status


def _as_json(warnings: dict[str, object], results: list[file_search.FileResult]) -> str:
    return encode({"results": [each.as_object() for each in results], **warnings})


def _as_text(results: list[file_search.FileResult]) -> str:
    lines = []
    for each in results:
        lines.append(each.path + (f"  # {each.description}" if each.description else ""))
        lines += [f"  original: {each.original}"] if each.original else []
        declared = {d.line: shortened(d.signature, 120) for d in each.declarations}
        for number, text, symbol in each.lines:
            is_named = number in declared or symbol.rpartition(".")[2] in text
            lines.append(
                f"  {number}: {declared.get(number, text)}" + f"  (in {symbol})" * (not is_named)
            )
        lines += [f"  ({'; '.join(each.reasons[:3])})"] if each.reasons else []
    return "".join(f"{printable(line)}\n" for line in lines)
