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
    from navguide.app.verify import check_syntax, deny_ignored_guides

    report = check_syntax(request(one_guide(file, guide), root))
    console.note(f"checked the syntax of {report.file}")
    reports = [deny_ignored_guides(report) if deny_ignored else report]
    return console.report(reports, "Navigation guide syntax is valid")
