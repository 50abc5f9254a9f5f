"""How each agent runs hooks and reads their answers. It imports nothing, for the hook's sake."""

EVENTS = {
    "claude": {
        "start": ("SessionStart", ""),
        "step": ("PostToolUse", "Write|Edit|NotebookEdit|Bash|PowerShell"),
        "failure": ("PostToolUseFailure", "Bash|PowerShell"),
        "stop": ("Stop", ""),
    },
    "codex": {
        "start": ("SessionStart", ""),
        "step": ("PostToolUse", "apply_patch|Edit|Write|Bash"),
        "stop": ("Stop", ""),
    },
    "cursor": {
        "start": ("sessionStart", ""),
        "step": ("postToolUse", "Write|Delete|Shell"),
        "stop": ("stop", ""),
    },
    "gemini": {
        "start": ("SessionStart", ""),
        "step": ("AfterTool", "write_file|replace|run_shell_command"),
        "stop": ("AfterAgent", ""),
    },
    "copilot": {
        "start": ("sessionStart", ""),
        "step": ("postToolUse", "create|edit|apply_patch|bash|powershell"),
        "failure": ("postToolUseFailure", "bash|powershell"),
        "stop": ("agentStop", ""),
    },
}
"""By agent and moment, the event's name and the tools that it matches.

Codex and Gemini report a failed command as any other. Cursor takes no answer to one, so it hears at
its next step.
"""


def speaker(agent: str, payload: dict[str, object]) -> str:
    """Cursor and Copilot also run Claude's hooks, and want their own kind of answer from them."""
    if agent != "claude":
        return agent
    if "workspace_roots" in payload or "cursor_version" in payload:
        return "cursor"
    return "copilot" if "timestamp" in payload and "permission_mode" not in payload else agent


def can_hear(agent: str, moment: str, payload: dict[str, object]) -> bool:
    """An agent that we have already kept from stopping is let go."""
    is_stopping = payload.get("stop_hook_active") or payload.get("loop_count")
    was_cut_off = payload.get("status") in ("aborted", "error")
    return moment in EVENTS[agent] and not (moment == "stop" and (is_stopping or was_cut_off))


def answer(agent: str, moment: str, text: str) -> dict[str, object]:
    """None of these replaces the tool's own result, as a failing exit status would."""
    if moment == "stop":
        return (
            {"followup_message": text}
            if agent == "cursor"
            else {"decision": "block", "reason": text}
        )
    if agent in ("cursor", "copilot"):
        return {"additional_context" if agent == "cursor" else "additionalContext": text}
    event = EVENTS[agent][moment][0]
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}
