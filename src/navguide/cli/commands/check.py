from navguide.cli.console import Console
from navguide.cli.environment import request
from navguide.cli.options import (
    DenyIgnoredOption,
    GuideArgument,
    GuideOption,
    RootOption,
    command,
    new_app,
    one_guide,
)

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
    from navguide.app.verify import deny_ignored_guides
    from navguide.guide.load import read_from_disk
    from navguide.repo.locate import locate

    asked = request(one_guide(file, guide), root)
    report = read_from_disk(locate(asked), asked).report()
    console.note(f"checked the syntax of {report.file}")
    reports = [deny_ignored_guides(report) if deny_ignored else report]
    return console.report(reports, "Navigation guide syntax is valid")
