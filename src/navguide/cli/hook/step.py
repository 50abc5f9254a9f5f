"""`navguide hook AGENT MOMENT`. After most steps it ends here, having imported next to nothing."""

from __future__ import annotations

from navguide.agents.hooks import EVENTS, can_hear, speaker
from navguide.cli.hook.agent import payload
from navguide.cli.hook.cache import VerdictCache
from navguide.cli.hook.failures import harmless
from navguide.cli.hook.projects import projects
from navguide.cli.hook.watch import still_holds


def is_hook(arguments: list[str]) -> bool:
    return (
        len(arguments) == 3
        and arguments[0] == "hook"
        and arguments[2] in EVENTS.get(arguments[1], ())
    )


@harmless
def run(agent: str, moment: str) -> int:
    agent = speaker(agent, payload())
    if not can_hear(agent, moment, payload()):
        return 0
    ids = (payload().get(key) for key in ("session_id", "sessionId", "conversation_id"))
    conversation = str(next(filter(None, ids), ""))
    listener = str(payload().get("agent_id") or "")  # A subagent shares its parent's conversation.
    records = {top: VerdictCache((conversation, listener), directory=top) for top in projects()}
    changed = {
        top: cache
        for top, cache in records.items()
        if moment in ("start", "stop") or not ((record := cache.load()) and still_holds(record))
    }
    if changed:
        from navguide.cli.hook.tell import Event, handle

        handle(Event(agent, moment, conversation, listener), changed, names_top=len(records) > 1)
    return 0
