from navguide.cli.console import Console
from navguide.cli.options import (
    DenyIgnoredOption,
    GuideArgument,
    GuideOption,
    RootOption,
    command,
    new_app,
    one_guide,
)
from navguide.cli.variables import request

app = new_app()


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
    from navguide.app.verifying import denying_ignored
    from navguide.core.locate import locate
    from navguide.guide.reading import read_from_disk

    asked = request(one_guide(file, guide), root)
    report = read_from_disk(locate(asked), asked).report()
    console.note(f"checked the syntax of {report.file}")
    reports = [denying_ignored(report) if deny_ignored else report]
    return console.report(reports, "Navigation guide syntax is valid")
