from navguide.cli.commands.cards import describe, read, review, write
from navguide.cli.commands.cards.shared import app

__all__ = ["app", "describe", "read", "review", "write"]
