from typing import Annotated

from typer import Argument

from navguide.agents.hooks import EVENTS
from navguide.cli.console import Console
from navguide.cli.hook import commit, step
from navguide.cli.options import command, new_app
from navguide.core.errors import NavguideError

app = new_app()


@command(app, "hook")
def hook(
    console: Console,
    agent: Annotated[str, Argument(metavar="AGENT", help=", ".join([*EVENTS, "git"]))],
    moment: Annotated[
        str, Argument(metavar="MOMENT", help="start, step, failure or stop; for git, commit")
    ],
) -> int:
    """Answer the hook of an agent or of git. `install` writes the calls.

    \b
    Example:
      echo '{}' | navguide hook claude step
    """
    if (agent, moment) == ("git", "commit"):
        return commit.run()
    if not step.is_hook(["hook", agent, moment]):
        # Not a usage error: to an agent, status 2 means "do not stop".
        raise NavguideError(f"there is no hook '{moment}' for the agent '{agent}'")
    return step.run(agent, moment)
