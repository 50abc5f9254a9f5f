from typing import Annotated

from typer import Argument

from navguide.cli.console import Console
from navguide.cli.options import DenyIgnoredOption, GuideOption, RootOption, command, new_app
from navguide.cli.variables import request
from navguide.core.errors import UsageError

app = new_app()

GuideArgument = Annotated[str | None, Argument(metavar="FILE", help="The same as --guide.")]


def one_guide(argument: str | None, option: str | None) -> str | None:
    if None not in (argument, option) and argument != option:
        raise UsageError(f"the guide cannot be both '{argument}' and '{option}'")
    return option if argument is None else argument


@command(app, "check", checking=True)
def check(
    console: Console,
    file: GuideArgument = None,
    guide: GuideOption = None,
    root: RootOption = None,
    deny_ignored: DenyIgnoredOption = False,
) -> int:
    """Check a guide's syntax, without looking at the files.

    \b
    Examples:
      navguide check
      navguide check docs/MAP.md --format json
    """
    from navguide.app.locate import locate
    from navguide.app.reading import read_from_disk
    from navguide.app.verifying import denying_ignored

    asked = request(one_guide(file, guide), root)
    report = read_from_disk(locate(asked), asked).report()
    console.note(f"checked the syntax of {report.file}")
    reports = [denying_ignored(report) if deny_ignored else report]
    return console.report(reports, "Navigation guide syntax is valid")
