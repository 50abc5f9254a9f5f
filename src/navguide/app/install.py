"""Tells the installers about the project at hand."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from navguide.agents.table import AGENTS, BY_NAME, CLAUDE, Agent
from navguide.core.changes import Change, effective
from navguide.core.errors import NavguideError, UsageError
from navguide.core.paths import within
from navguide.documents.markdown.directives import without_our_blocks
from navguide.install import (
    agent_hooks,
    claude,
    git,
    github,
    instructions,
    mcp,
    originals,
    skill,
    sources,
)
from navguide.install.json_files import member, revised_json
from navguide.install.launch import (
    DEFAULT_COMMAND,
    DEFAULT_ENVIRONMENTS,
    Launch,
    command_words,
    environments_of,
)
from navguide.install.project import InstallTarget
from navguide.repo.locate import Request, locate


@dataclass(frozen=True, slots=True)
class Order:
    """One `install` command. `source` is what pip installs us from."""

    name: str
    command: str | None = None
    source: str | None = None
    remove: bool = False
    check: bool = False
    force: bool = False


def project_at(start: str, program: str, order: Order) -> InstallTarget:
    """Variables play no part, because the hooks will not see them."""
    request = Request(start=start)
    top = request.whole_tree().root
    location = locate(request)
    has_guide = os.path.isfile(location.guide)
    directory = request.settings().directory or (request.real(location.root) if has_guide else top)
    home, name = os.path.split(location.guide)
    repository = request.disk_reads.parents_in_repository(directory)[-1]
    if within(repository, program) is None:  # It may lie inside under another name.
        real = os.path.join(os.path.realpath(os.path.dirname(program)), os.path.basename(program))
        program = real if within(repository, real) else program
    return InstallTarget(
        directory,
        repository,
        os.path.join(os.path.realpath(home), name),
        program,
        _launch(order, repository, directory, program),
        is_command_chosen=order.command is not None,
        is_source_chosen=order.source is not None,
        remove=order.remove,
    )


def _launch(order: Order, top: str, directory: str, program: str) -> Launch:
    """Hooks look in the usual environments of the project, and in the one that holds this copy."""
    command = DEFAULT_COMMAND if order.command is None else command_words(order.command)
    launch = Launch(
        command, url=sources.public_url(order.source or sources.source_of_installation())
    )
    nested = (within(top, os.path.join(directory, name)) or "" for name in DEFAULT_ENVIRONMENTS)
    programs = [within(top, program) or "", command[0]]
    return launch.with_environments([*nested, *environments_of(programs)])


def plan(project: InstallTarget, order: Order) -> list[Change]:
    advice = instructions.advice_for(project.directory)
    if order.name == "all":
        _everything(project, order, advice)
    elif order.name == "git":
        git.install(project, force=order.force)
    elif order.name == "github":
        github.install(project, order.source)
    elif order.name == "agents":
        # Earlier releases also wrote into Copilot's and Cursor's files, and this clears those.
        readers = [BY_NAME[name] for name in ("codex", "copilot", "cursor")]
        instructions.install(project, advice, readers)
    elif order.name == "skill":
        skill.install(project, (agent for agent in AGENTS if _is_used(project, agent)))
    elif order.name == "mcp":
        mcp.install(project, CLAUDE.mcp_file)
    else:
        _for_agent(project, BY_NAME[order.name], with_mcp=order.name != CLAUDE.name)
    changes = effective(project.changes.values())
    is_committed = any(
        b"navguide" in (e.after or b"") and ".git" not in e.path.split(os.sep) for e in changes
    )
    is_found = order.command or shutil.which("navguide") or within(project.top, project.program)
    has_hooks = order.name not in ("agents", "github", "skill")
    if is_committed and has_hooks and not (is_found or order.remove):
        project.notes.append("navguide is not on PATH, where hooks look for it; see --command")
    if order.remove:
        return [originals.restored(project.top, change) for change in changes]
    return changes


def _for_agent(project: InstallTarget, agent: Agent, *, with_mcp: bool) -> None:
    agent_hooks.install(project, agent)
    if with_mcp:
        mcp.install(project, agent.mcp_file)
    if with_mcp and agent.name == "copilot" and os.path.isdir(project.file(".vscode")):
        mcp.install(project, mcp.VS_CODE)
    if agent is CLAUDE:
        request = Request(root=project.top)
        has_agents_file = bool(request.repository(request.tree()).names.named("AGENTS.md"))
        claude.import_guide(project, has_agents_file=has_agents_file)


def _everything(project: InstallTarget, order: Order, advice: Sequence[str]) -> None:
    agents = [
        each for each in AGENTS if each.hooks_file and (project.remove or _is_used(project, each))
    ]
    if os.path.exists(os.path.join(project.top, ".git")):
        try:
            git.install(project, force=order.force)
        except git.SharedHooksError as error:
            project.notes.append(f"skipped git: {error}")
    else:
        project.notes.append("skipped git: this is no repository")
    for agent in agents:
        _for_agent(project, agent, with_mcp=True)
    # The hooks tell an agent all it needs, so no instruction file is made for ours alone.
    readers = (
        e
        for e in agents
        if e is not CLAUDE and (e.header or project.text(project.file(e.our_file)))
    )
    instructions.install(project, advice, readers)
    if agents:
        skill.install(project, agents)
    else:
        project.notes.append("found no agent's files; name one, as in `navguide install claude`")
    if os.path.isdir(os.path.join(project.top, ".github", "workflows")):
        try:
            github.install(project, order.source)
        except github.NoSourceError:
            project.notes.append("skipped CI: --from SPEC says where it can install navguide from")


def _is_used(project: InstallTarget, agent: Agent) -> bool:
    paths = map(project.file, agent.signs)
    return any(os.path.isdir(e) or without_our_blocks(project.text(e)) for e in paths)


def after_writing(changes: Sequence[Change], top: str) -> None:
    """Notes what files were like before us, and clears away the directories that we emptied."""
    for change in changes:
        originals.record(top, change)
        if (
            change.after is None
            and within(top, change.path)
            and ".git" not in change.path.split(os.sep)
        ):
            with suppress(OSError):
                os.removedirs(os.path.dirname(change.path))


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
    instructions.install(project, advice, map(instructions.AUDIENCES.__getitem__, names))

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
        project.edit(manifest, lambda text: revised_json(text, add_scripts))
    return list(project.changes.values())
