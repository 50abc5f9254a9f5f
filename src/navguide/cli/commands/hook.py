from typing import Annotated

from typer import Argument

from navguide.agents.hooks import EVENTS
from navguide.cli.console import Console
from navguide.cli.hook import step
from navguide.cli.options import command, new_app
from navguide.core.errors import NavguideError

app = new_app()


@command(app, "hook")
def hook(
    console: Console,
    agent: Annotated[str, Argument(metavar="AGENT", help=", ".join(EVENTS))],
    moment: Annotated[str, Argument(metavar="MOMENT", help="step, failure or stop")],
) -> int:
    """Answer an agent's hook. `install` writes the calls.

    \b
    Example:
      echo '{}' | navguide hook claude step
    """
    if not step.is_hook(["hook", agent, moment]):
        # Not a usage error: to an agent, status 2 means "do not stop".
        raise NavguideError(f"there is no hook '{moment}' for the agent '{agent}'")
    return step.run(agent, moment)
