"""Claude Code: a hook after every edit, and the guide in every conversation."""

import json
import os
import re
from typing import Any

from navguide.agents import CLAUDE
from navguide.core.changes import Change
from navguide.core.text import normalized
from navguide.install.json_files import member, revised_json, set_or_drop
from navguide.install.marked import markdown_block_lines, with_markdown_block
from navguide.install.project import ABSENT, FIND_PROGRAM, InstallTarget, find_program
from navguide.markdown.blocks import read_markdown
from navguide.markdown.inline import Inline

# `rm` and `mv` arrive as shell commands.
_TOOLS = "Write|Edit|NotebookEdit|Bash|PowerShell"
_CALL = 'exec "$navguide" verify --post-tool-use-hook'


def changes(project: InstallTarget, *, remove: bool) -> list[Change]:
    command = f"{find_program(project, 'CLAUDE_PROJECT_DIR')} || {ABSENT}; {_CALL}"
    mention = "@" + project.relative(project.guide).replace(" ", "\\ ")

    def settings(text: str) -> str:
        return revised_json(text, lambda value: _set_hook(value, None if remove else command))

    def memory(text: str) -> str:
        without = with_markdown_block(text, "import", None)
        if remove or _imports(without, mention):
            return without
        return with_markdown_block(text, "import", mention)

    return [
        project.edit(
            os.path.join(project.directory, CLAUDE.hooks_file), settings, _has_edited_hook
        ),
        project.edit(os.path.join(project.directory, CLAUDE.our_file), memory, _has_edited_import),
    ]


def _has_edited_import(text: str) -> bool:
    lines = markdown_block_lines(text, "import")
    return len(lines) > 1 or not all(re.fullmatch(r"@(?:\\ |\S)+", line) for line in lines)


def _has_edited_hook(text: str) -> bool:
    written = re.compile(FIND_PROGRAM + re.escape(f" || {ABSENT}; {_CALL}"))
    hooks = _our_hooks(json.loads(text.strip() or "{}"))
    return not all(written.fullmatch(hook["command"]) for _, hook in hooks)


def _our_hooks(settings: dict[str, Any]) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    """The hooks, each with the group that holds it."""
    return [
        (group, hook)
        for group in member(member(settings, "hooks", dict), "PostToolUse", list)
        if isinstance(group, dict)
        for hook in member(group, "hooks", list)
        if isinstance(hook, dict) and str(hook.get("command")).endswith(_CALL)
    ]


def _set_hook(settings: dict[str, Any], command: str | None) -> None:
    events = member(settings, "hooks", dict)
    groups = member(events, "PostToolUse", list)
    ours = _our_hooks(settings)
    if command and ours:
        ours.pop(0)[1]["command"] = command
    elif command:
        hook = {"type": "command", "command": command, "timeout": 30}
        groups.append({"matcher": _TOOLS, "hooks": [hook]})
    elif not ours:
        return
    for group, hook in ours:
        group["hooks"][:] = [each for each in group["hooks"] if each is not hook]
        groups[:] = [each for each in groups if each is not group or group["hooks"]]
    set_or_drop(events, "PostToolUse", groups)
    set_or_drop(settings, "hooks", events)


def _imports(text: str, mention: str) -> bool:
    """A mention in a fence or a code span imports nothing."""
    markdown = read_markdown(normalized(text))
    wanted = re.compile(rf"(?<!\S)@(?:\./)?{re.escape(mention[1:])}(?!\S)")
    prose = (Inline(each, markdown) for each in markdown.blocks if each.kind == "paragraph")
    return any(
        not any(piece.start <= found.start() < piece.end for piece in inline.pieces)
        for inline in prose
        for found in wanted.finditer(inline.source)
    )
