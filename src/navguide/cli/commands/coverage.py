from typing import Annotated

from typer import Option

from navguide.app.guide import load_guide
from navguide.cli.console import Console
from navguide.cli.environment import request
from navguide.cli.options import ExcludeOption, GuideOption, RootOption, command, new_app
from navguide.core.text import counted, estimate_tokens
from navguide.guide.coverage import Coverage, LowCoverage

app = new_app()
_MAX_SHOWN = 20


@command(app, "coverage", checking=True)
def coverage(
    console: Console,
    guide: GuideOption = None,
    root: RootOption = None,
    exclude: ExcludeOption = None,
    fail_under: Annotated[
        float, Option(min=0, max=100, metavar="PERCENT", help="Fail below this share.")
    ] = 0,
) -> int:
    """Show how much of the project the guide accounts for.

    \b
    Example:
      navguide coverage --exclude tests/ --fail-under 80
    """
    loaded = load_guide(request(guide, root, exclude=exclude))
    document = loaded.document
    if document.faults:
        return console.report([document.report()]) or (console.failure if fail_under else 0)
    result = loaded.coverage()
    tokens = estimate_tokens(document.text)
    _describe(console, result, tokens)
    low = [LowCoverage(None, result.covered, result.files, fail_under)]
    figures = {
        "files": result.files,
        "covered": result.covered,
        "percent": result.percent,
        "named": result.named,
        "in_leaf_directories": result.in_leaf_directories,
        "under_placeholders": result.under_placeholders,
        "left_out": [{"path": path, "files": count} for path, count in result.left_out],
        "tokens": tokens,
    }
    report = document.report(*result.unseen, *(low if result.percent < fail_under else ()))
    return console.report([report], extra=figures)


def _describe(console: Console, result: Coverage, tokens: int) -> None:
    rounded_down = int(result.percent * 10) / 10
    console.say(f"{rounded_down:g}% covered: {result.covered:,} of {counted(result.files, 'file')}")
    console.say(f"{result.named:7,} named")
    console.say(f"{result.in_leaf_directories:7,} in listed leaf directories")
    console.say(f"{result.under_placeholders:7,} under placeholders, not counted as covered")
    console.say(f"The guide is about {counted(tokens, 'token')}.")
    shown = result.left_out if console.level == "verbose" else result.left_out[:_MAX_SHOWN]
    if shown:
        console.say("Left out:")
    for path, count in shown:
        console.say(f"{count:7,} {path}")
    if rest := len(result.left_out) - len(shown):
        console.say(f"        and {rest:,} more, which --verbose lists")
