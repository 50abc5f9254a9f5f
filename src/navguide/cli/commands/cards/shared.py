from typing import Annotated

from typer import Argument

from navguide.app.cards import Cards
from navguide.cli.console import Console
from navguide.cli.environment import request
from navguide.cli.options import group, new_app
from navguide.cli.progress import index_options

app = new_app()
cards = group(
    app,
    "cards",
    """Check and search llmnav/1 cards in source comments.

    \b
    Examples:
      navguide cards check
      navguide cards query "replayed refresh token"
      navguide cards context auth.session.rotate --budget 1000
    """,
)

Paths = Annotated[list[str] | None, Argument(metavar="PATH...", help="Only these.")]


def opened(console: Console, root: str | None) -> Cards:
    return Cards.at(request(root=root), index_options(console))
