"""Registers the MCP server in `.mcp.json`."""

import json
import os
from typing import Any

from navguide.agents import CLAUDE
from navguide.core.changes import Change
from navguide.core.paths import within
from navguide.install.json_files import member, revised_json, set_or_drop
from navguide.install.project import InstallTarget

_ENTRY = {"type": "stdio", "args": ["mcp"]}


def changes(project: InstallTarget, *, remove: bool) -> list[Change]:
    inside = within(project.directory, project.program)
    command = f"./{inside}" if inside else project.program

    def register(settings: dict[str, Any]) -> None:
        servers = member(settings, "mcpServers", dict)
        if not remove:  # Arguments and variables that the user has added stay.
            entry = {**_ENTRY, **member(servers, "navguide", dict)}
            servers["navguide"] = entry | {"command": command}
        elif servers.pop("navguide", None) is None:
            return
        set_or_drop(settings, "mcpServers", servers)

    def is_edited(text: str) -> bool:
        entry = json.loads(text.strip() or "{}").get("mcpServers", {}).get("navguide")
        if not isinstance(entry, dict):
            return False
        program = os.path.basename(str(entry.pop("command", ""))).lower().removesuffix(".exe")
        return program != "navguide" or (remove and entry != _ENTRY)

    path = os.path.join(project.directory, CLAUDE.mcp_file)
    return [project.edit(path, lambda text: revised_json(text, register), is_edited)]
