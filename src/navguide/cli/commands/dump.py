from typing import Annotated

from typer import Option

from navguide.app.init import DumpOptions, dump_files, first_guide
from navguide.cli.console import Console
from navguide.cli.environment import request
from navguide.cli.options import (
    ExcludeOption,
    ForceOption,
    IndentOption,
    OutputOption,
    RootOption,
    command,
    new_app,
)
from navguide.core.changes import write_new
from navguide.core.diagnostics import Report, has_errors
from navguide.guide.dump import Dumped

app = new_app()

Depth = Annotated[
    int | None,
    Option("--depth", "-d", min=0, metavar="N", help="0 lists only the root's own entries."),
]
NoIgnore = Annotated[bool, Option("--no-ignore", help="List what git ignores too.")]
IncludeVcs = Annotated[bool, Option("--include-vcs-directories", help="List .git and its like.")]


@command(app, "dump")
def dump(
    console: Console,
    root: RootOption = None,
    output: OutputOption = None,
    depth: Depth = None,
    exclude: ExcludeOption = None,
    indent: IndentOption = 2,
    omit_xml_wrapper: Annotated[
        bool, Option("--omit-xml-wrapper", help="Leave out the two markers.")
    ] = False,
    no_ignore: NoIgnore = False,
    include_vcs_directories: IncludeVcs = False,
    force: ForceOption = False,
) -> int:
    """Print the files as a guide.

    \b
    Examples:
      navguide dump --depth 1
      navguide dump --root src --exclude '*.snap' --omit-xml-wrapper
    """
    asked = request(root=root, exclude=exclude)
    options = DumpOptions(depth, indent, no_ignore, include_vcs_directories)
    dumped = dump_files(asked, options, markers=not omit_xml_wrapper, note=console.note)
    return write_or_print(console, dumped, output, force=force, source=asked.root or ".")


@command(app, "init")
def init(
    console: Console,
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="The new guide.")],
    root: RootOption = None,
    depth: Depth = None,
    exclude: ExcludeOption = None,
    indent: IndentOption = 2,
    no_ignore: NoIgnore = False,
    include_vcs_directories: IncludeVcs = False,
    force: ForceOption = False,
) -> int:
    """Write a first guide, to be trimmed and commented.

    \b
    Example:
      navguide init --output AGENTIC_NAVIGATION_GUIDE.md --depth 1
    """
    options = DumpOptions(depth, indent, no_ignore, include_vcs_directories)
    dumped = first_guide(request(root=root, exclude=exclude), options)
    status = write_or_print(console, dumped, output, force=force, source=output)
    if not status:
        console.say(f"wrote {output}")
    return status


def write_or_print(
    console: Console, dumped: Dumped, output: str | None, *, force: bool, source: str
) -> int:
    """Write or print a new guide, then its diagnostics."""
    if not has_errors(dumped.diagnostics):
        if output is not None:
            write_new(output, dumped.text.encode(), force=force)
        elif console.format == "text":
            console.emit(dumped.text)
    return console.report([Report(source, dumped.diagnostics)], extra={"guide": dumped.text})
