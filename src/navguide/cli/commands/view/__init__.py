from navguide.cli.commands.view import arranging, inspecting
from navguide.cli.commands.view.shared import app

__all__ = ["app", "arranging", "inspecting"]
