"""The servers, which speak their protocols on standard input and output."""

from typing import Annotated

from typer import Option

from navguide.cli.console import Console
from navguide.cli.options import command, new_app

app = new_app()


@command(app, "lsp")
def lsp(
    console: Console,
    stdio: Annotated[bool, Option("--stdio", hidden=True)] = True,  # Many clients pass it.
) -> int:
    """Run the language server, for an editor."""
    from navguide.servers.lsp.server import build

    build().start_io()
    return 0
