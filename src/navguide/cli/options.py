"""Options that mean the same in every command, and the decorator that adds the common ones."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from navguide.cli.console import Console, Format, Level, Mode
from navguide.core.errors import UsageError

GuideOption = Annotated[
    str | None,
    Option("--guide", "-g", metavar="FILE", help="The guide. Default: the nearest one."),
]
RootOption = Annotated[
    str | None, Option("--root", "-r", metavar="DIR", help="The directory that paths start from.")
]
ExcludeOption = Annotated[
    list[str] | None,
    Option("--exclude", "-e", metavar="GLOB", help="Leave out, in gitignore syntax. Repeatable."),
]
OutputOption = Annotated[
    str | None, Option("--output", "-o", metavar="FILE", help="Write here instead of printing.")
]
ForceOption = Annotated[bool, Option("--force", help="Replace what is already there.")]
CheckOption = Annotated[
    bool, Option("--check", help="Write nothing; fail if something would change.")
]
DiffOption = Annotated[bool, Option("--diff", help="Write nothing; print the changes.")]
DescribeOption = Annotated[
    bool, Option("--describe", help="Take comments from what people have already written.")
]
TopOption = Annotated[int, Option("--top", min=1, metavar="N", help="How many results.")]
DenyIgnoredOption = Annotated[
    bool, Option("--deny-ignored", help="Fail on a guide that says ignore=true.")
]


IndentOption = Annotated[
    int, Option("--indent", "-i", min=1, max=16, metavar="N", help="Spaces per level.")
]
GuideArgument = Annotated[str | None, Argument(metavar="FILE", help="The same as --guide.")]


TextArgument = Annotated[list[str], Argument(metavar="TEXT...", help="Any text; - reads stdin.")]


def one_guide(argument: str | None, option: str | None) -> str | None:
    if None not in (argument, option) and argument != option:
        raise UsageError(f"the guide cannot be both '{argument}' and '{option}'")
    return option if argument is None else argument


def _switch(flag: str, *more: str, help: str) -> tuple[Any, object]:
    return Annotated[bool, Option(flag, *more, help=help)], False


def _choice(words: Any, flag: str, help: str) -> tuple[Any, object]:
    return Annotated[words | None, Option(flag, help=help, show_default=False)], None


_COMMON = {
    "verbose": _switch("--verbose", "-v", help="Say more."),
    "quiet": _switch("--quiet", "-q", help="Print only errors and the result."),
    "log_level": _choice(Level, "--log-level", "The long form of -q and -v."),
    "execution_mode": _choice(Mode, "--execution-mode", "Who runs this: sets status and output."),
    "output_format": _choice(Literal["text", "json"], "--format", "Default: text."),
    "as_json": _switch("--json", help="The same as --format json."),
}
_CHECKING = {
    **_COMMON,
    "output_format": _choice(Format, "--format", "Default: text."),
    "post_tool_use": _switch("--post-tool-use-hook", help="Run as a Claude Code hook."),
    "pre_commit": _switch("--pre-commit-hook", help="Run as a git hook."),
    "github_actions": _switch("--github-actions-check", help="Run in GitHub Actions."),
}
_Setting = Literal["level", "mode", "format"]
_MEANINGS: dict[str, tuple[_Setting, str | None]] = {
    "verbose": ("level", "verbose"),
    "quiet": ("level", "quiet"),
    "log_level": ("level", None),
    "execution_mode": ("mode", None),
    "output_format": ("format", None),
    "as_json": ("format", "json"),
    "post_tool_use": ("mode", "post-tool-use"),
    "pre_commit": ("mode", "pre-commit-hook"),
    "github_actions": ("mode", "github-actions"),
}

Action = Callable[..., int]


def new_app(**settings: Any) -> typer.Typer:
    return typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        **{"add_completion": False, **settings},
    )


def command(
    app: typer.Typer, name: str, *, checking: bool = False, **settings: Any
) -> Callable[[Action], Action]:
    """Register a function that takes the console first and returns the exit status.

    A checking command also gets the hook flags and SARIF.
    """

    def register(action: Action) -> Action:
        def ready(console: Console, **values: Any) -> int:
            console.check_variables()
            if console.format == "sarif" and not checking:
                raise UsageError(f"'{name}' has no sarif format")
            return action(console, **values)

        callback = with_common_options(functools.wraps(action)(ready), checking=checking)
        app.command(name, **settings)(callback)
        return action

    return register


def group(app: typer.Typer, name: str, help: str) -> typer.Typer:
    """A command with subcommands of its own."""
    commands = new_app()
    commands.callback(help=help)(with_common_options(lambda console: None, checking=False))
    app.add_typer(commands, name=name)
    return commands


def with_common_options(action: Callable[..., Any], *, checking: bool) -> Callable[..., Any]:
    common = _CHECKING if checking else _COMMON

    def callback(context: typer.Context, **values: Any) -> Any:
        for name in common:
            if value := values.pop(name):
                setting, meaning = _MEANINGS[name]
                context.obj.choose(setting, meaning or value)
        return action(context.obj, **values)

    keyword = inspect.Parameter.KEYWORD_ONLY
    own = list(inspect.signature(action).parameters.values())[1:]
    parameters = [
        inspect.Parameter("context", keyword, annotation=typer.Context),
        *(parameter.replace(kind=keyword) for parameter in own),
        *(inspect.Parameter(n, keyword, annotation=a, default=d) for n, (a, d) in common.items()),
    ]
    callback.__doc__ = action.__doc__
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    callback.__annotations__ = {each.name: each.annotation for each in parameters}
    return callback
