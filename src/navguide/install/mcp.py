"""Registers the MCP server with an agent."""

import json
import os
import shlex
import tomllib
from typing import Any

from navguide.core.paths import within
from navguide.install.json_files import member, parsed_json, revised_json, set_or_drop
from navguide.install.marked import SCRIPT_MARKERS, lines_between, with_toml_block
from navguide.install.project import InstallTarget

VS_CODE = ".vscode/mcp.json"


def install(project: InstallTarget, name: str) -> None:
    inside = within(project.directory, project.program)
    chosen = shlex.split(project.launch.command)
    command, *arguments = [f"./{inside}"] if inside and chosen == ["navguide"] else chosen
    ours: dict[str, Any] = {"command": command, "args": [*arguments, "mcp"]}
    if name.endswith(".toml"):
        project.edit(project.file(name), lambda text: _in_toml(project, text, ours), _has_more_toml)
        return
    key, has_comments = (
        "servers" if name == VS_CODE else "mcpServers",
        name.startswith((".vscode", ".gemini")),
    )
    # Gemini refuses keys that it does not know.
    ours = ours if name.startswith(".gemini") else {"type": "stdio", **ours}

    def register(settings: dict[str, Any]) -> None:
        servers = member(settings, key, dict)
        entry = member(servers, "navguide", dict)
        if project.remove:
            if servers.pop("navguide", None) is None:
                return
        elif not entry or chosen != ["navguide"]:
            servers["navguide"] = entry | ours
        elif not _is_ours(entry) or (
            os.path.isabs(entry["command"]) and not project.keeps_earlier_forms
        ):
            entry["command"] = command  # Arguments and variables that the user has added stay.
        set_or_drop(settings, key, servers)

    def is_edited(text: str) -> bool:
        entry = member(
            member(parsed_json(text, comments=has_comments), key, dict), "navguide", dict
        )
        has_more = entry.keys() - {"type", "command", "args"} or entry.get("args", [])[-1:] != [
            "mcp"
        ]
        return bool(entry and (not _is_ours(entry) or (project.remove and has_more)))

    project.edit(
        project.file(name),
        lambda text: revised_json(text, register, comments=has_comments),
        is_edited,
    )


def _is_ours(entry: dict[str, Any]) -> bool:
    words = [entry.get("command"), *member(entry, "args", list)]
    return isinstance(words[0], str) and any(
        "navguide" in os.path.basename(str(e)).lower() for e in words
    )


def _in_toml(project: InstallTarget, text: str, ours: dict[str, Any]) -> str:
    if project.remove:
        return with_toml_block(text, None)
    is_present = "navguide" in member(tomllib.loads(text), "mcp_servers", dict)
    if is_present and (project.launch.command == "navguide" or SCRIPT_MARKERS[0] not in text):
        return text
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in ours.items())
    return with_toml_block(text, "\n".join(["[mcp_servers.navguide]", *lines]))


def _has_more_toml(text: str) -> bool:
    return len(lines_between(text, SCRIPT_MARKERS)) > len(("table", "command", "args"))
