"""Tells the installers about the project at hand."""

import os
from typing import Any

from navguide.core.changes import Change
from navguide.core.errors import NavguideError, UsageError
from navguide.install import claude, git, github, instructions, mcp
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
    names = {"all": list(instructions.AUDIENCES), "none": []}.get(audiences, audiences.split(","))
    if unknown := set(names) - instructions.AUDIENCES.keys():
        raise UsageError(
            f"'{min(unknown)}' is none of all, none, {', '.join(instructions.AUDIENCES)}"
        )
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


def plan(name: str, project: InstallTarget, source: str | None, *, remove: bool) -> list[Change]:
    """The changes of one `install` command. `source` is what CI installs us from."""
    if name == "github":
        return github.changes(project, source, remove=remove)
    if name == "agents":
        advice = instructions.advice_for(project.directory)
        return instructions.changes(project, advice, remove=remove)
    installers = {"claude": claude.changes, "git": git.changes, "mcp": mcp.changes}
    return installers[name](project, remove=remove)
