from navguide.cli.commands.view import edit, read
from navguide.cli.commands.view.shared import app

__all__ = ["app", "edit", "read"]
