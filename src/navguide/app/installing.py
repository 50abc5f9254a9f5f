"""Tells the installers about the project at hand."""

import os

from navguide.app.locate import GUIDE_NAME, Request, locate
from navguide.core.errors import NavguideError
from navguide.install.project import Project


def project_at(start: str, program: str, *, needs_guide: bool) -> Project:
    """Variables play no part, because the hooks will not see them."""
    request = Request(start=start)
    request.tree()
    location = locate(request)
    if needs_guide and not os.path.isfile(location.guide):
        raise NavguideError(
            f"there is no guide to keep true yet; make one with 'navguide init -o {GUIDE_NAME}'"
        )
    directory = request.settings().directory or request.real(location.root)
    home, name = os.path.split(location.guide)
    guide = os.path.join(os.path.realpath(home), name)
    return Project(directory, request.seen.up_to_repository_top(directory)[-1], guide, program)


def advice_for(project: Project) -> list[str]:
    """What agents should know beyond the guide itself."""
    return ['To find the files for a task, run `navguide find "TEXT"`.']
