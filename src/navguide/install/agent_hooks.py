"""Each agent's hooks, in its own settings."""

import re
from typing import Any

from navguide.agents.hooks import EVENTS
from navguide.agents.table import Agent
from navguide.install import earlier_forms
from navguide.install.json_files import member, parsed_json, revised_json, set_or_drop
from navguide.install.launch import Launch
from navguide.install.project import InstallTarget

_FLAT = ("cursor", "copilot")
"""These list their hooks directly. The others put them in groups, each with a matcher."""
_SECONDS = 60
Entry = dict[str, Any]


def install(project: InstallTarget, agent: Agent) -> None:
    has_comments = agent.name == "gemini"

    def revise(settings: Entry) -> None:
        written = [_script(hook) for _, hook in _ours(settings, agent.name)]
        is_earlier = written and all(map(earlier_forms.CLAUDE_HOOK.fullmatch, written))
        if not (is_earlier and project.keeps_earlier_forms):
            launch = None if project.remove else project.launch_for("".join(written[:1]))
            for moment in EVENTS[agent.name]:
                _set_hook(settings, agent.name, moment, launch)

    def is_edited(text: str) -> bool:
        hooks = _ours(parsed_json(text, comments=has_comments), agent.name)
        return not all(_is_as_written(_script(hook), agent.name) for _, hook in hooks)

    project.edit(
        project.file(agent.hooks_file),
        lambda text: revised_json(text, revise, comments=has_comments),
        is_edited,
    )
    if agent.name == "codex" and not project.remove:
        project.notes.append("Codex skips hooks until each person has trusted them in /hooks")


def _script(hook: Entry) -> str:
    return str(hook.get("command") or hook.get("bash"))


def _is_as_written(script: str, agent: str) -> bool:
    launch = Launch.written_in(script)
    forms = [launch.for_agent(agent, moment) for moment in EVENTS[agent]] if launch else []
    return script in forms or bool(earlier_forms.CLAUDE_HOOK.fullmatch(script))


def _ours(settings: Entry, agent: str, moment: str | None = None) -> list[tuple[list[Any], Entry]]:
    """Our hooks, each with the list that holds it."""
    events = member(settings, "hooks", dict)
    names = [name for each, (name, _) in EVENTS[agent].items() if moment in (None, each)]
    lists = [member(events, name, list) for name in names]
    if agent not in _FLAT:
        lists = [
            member(e, "hooks", list) for groups in lists for e in groups if isinstance(e, dict)
        ]
    call = re.compile(rf" hook {agent} \w+; else .*navguide|{re.escape(earlier_forms.CLAUDE_CALL)}")
    return [
        (home, e) for home in lists for e in home if isinstance(e, dict) and call.search(_script(e))
    ]


def _set_hook(settings: Entry, agent: str, moment: str, launch: Launch | None) -> None:
    """A timeout or a matcher that somebody has changed stays."""
    event, matcher = EVENTS[agent][moment]
    events = member(settings, "hooks", dict)
    listed = member(events, event, list)
    ours = _ours(settings, agent, moment)
    if launch and ours:
        ours.pop(0)[1].update(_scripts(agent, moment, launch))
    elif launch:
        listed.append(_entry(agent, matcher, _scripts(agent, moment, launch)))
        if agent in _FLAT:
            settings.setdefault("version", 1)
    elif not ours:
        return
    for home, hook in ours:
        home[:] = [each for each in home if each is not hook]
        if not home:
            listed[:] = [e for e in listed if not (isinstance(e, dict) and e.get("hooks") is home)]
    set_or_drop(events, event, listed)
    set_or_drop(settings, "hooks", events)
    if settings == {"version": 1}:
        settings.clear()


def _scripts(agent: str, moment: str, launch: Launch) -> dict[str, str]:
    script = launch.for_agent(agent, moment)
    if agent == "copilot":
        return {"bash": script, "powershell": launch.for_powershell(agent, moment)}
    return {"command": script}


def _entry(agent: str, matcher: str, scripts: dict[str, str]) -> Entry:
    key = "timeoutSec" if agent == "copilot" else "timeout"
    limit = {key: _SECONDS * 1000 if agent == "gemini" else _SECONDS}
    hook: Entry = {"type": "command", **scripts, **limit}
    matching = {"matcher": matcher} if matcher else {}
    return hook | matching if agent in _FLAT else {**matching, "hooks": [hook]}
