from navguide.cli.commands.cards import describing, reading, reviewing, writing
from navguide.cli.commands.cards.shared import app

__all__ = ["app", "describing", "reading", "reviewing", "writing"]
