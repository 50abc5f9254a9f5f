"""`find` itself, for both the typer command and the launcher."""

from functools import partial

from navguide.app.budgets import within_budget
from navguide.app.find import FileResult, find
from navguide.cli.console import Console
from navguide.cli.progress import index_options
from navguide.cli.streams import text_of
from navguide.core.text import printable, shortened
from navguide.repo.locate import Request
from navguide.report.json import encode

DEFAULT_TOP = 10


def run_find(
    console: Console,
    request: Request,
    words: list[str],
    *,
    top: int = DEFAULT_TOP,
    budget: int | None = None,
    inside: str = "",
) -> int:
    results = find(request, text_of(words), top, index_options(console), inside=inside)
    warnings = console.show_warnings()
    render = partial(_as_json, warnings) if console.format == "json" else _as_text
    console.emit(render(within_budget(results, budget, render)))
    if not results:
        console.tell("no file matches")
    return 0


def _as_json(warnings: dict[str, object], results: list[FileResult]) -> str:
    return encode({"results": [each.as_object() for each in results], **warnings})


def _as_text(results: list[FileResult]) -> str:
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
