"""Tells the installers about the project at hand."""

import os
from typing import Any

from navguide.core.changes import Change
from navguide.core.errors import NavguideError, UsageError
from navguide.install import instructions
from navguide.install.json_files import member, revised_json
from navguide.install.project import InstallTarget
from navguide.repo.locate import GUIDE_NAME, Request, locate


def project_at(start: str, program: str, *, needs_guide: bool) -> InstallTarget:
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
    return InstallTarget(
        directory, request.disk_reads.parents_in_repository(directory)[-1], guide, program
    )


def changes_for_cards(root: str, audiences: str, *, scripts: bool) -> list[Change]:
    """What `cards init` adds outside `.llmnav`, which does not exist yet."""
    names = {"all": list(instructions.FILES), "none": []}.get(audiences, audiences.split(","))
    if unknown := set(names) - instructions.FILES.keys():
        raise UsageError(f"'{min(unknown)}' is none of all, none, {', '.join(instructions.FILES)}")
    guide = os.path.abspath(locate(Request(start=root)).guide)
    project = InstallTarget(root, root, guide, "navguide")
    advice = list(dict.fromkeys([*instructions.advice_for(root), instructions.ADVICE[".llmnav"]]))
    changes = instructions.changes(project, advice, remove=False, audiences=names)

    def add_scripts(manifest: dict[str, Any]) -> None:
        ours = {
            f"cards:{name}": f"navguide cards {name}" for name in ("check", "format", "generate")
        }
        theirs = member(manifest, "scripts", dict)
        manifest["scripts"] = theirs | ours | theirs

    if scripts:
        manifest = os.path.join(root, "package.json")
        if not os.path.isfile(manifest):
            raise NavguideError("--package-scripts needs a package.json in the root")
        changes.append(project.edit(manifest, lambda text: revised_json(text, add_scripts)))
    return changes
