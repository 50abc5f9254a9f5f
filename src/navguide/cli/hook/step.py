"""`navguide hook AGENT MOMENT`. After most steps it ends here, having imported next to nothing."""

from __future__ import annotations

import os
from zlib import crc32

from navguide.agents.hooks import EVENTS, can_hear, speaker
from navguide.cli.hook.agent import agent_places, payload
from navguide.cli.hook.cache import VerdictCache
from navguide.cli.hook.watch import changes_since, renames
from navguide.core.caches import cache_path
from navguide.core.disk import Disk, git_directories


def is_hook(arguments: list[str]) -> bool:
    return (
        len(arguments) == 3
        and arguments[0] == "hook"
        and arguments[2] in EVENTS.get(arguments[1], ())
    )


def run(agent: str, moment: str) -> int:
    agent = speaker(agent, payload())
    if moment == "start" or not can_hear(agent, moment, payload()):
        return 0
    top = _project()
    ids = (payload().get(key) for key in ("session_id", "sessionId", "conversation_id"))
    conversation = ascii((top, next(filter(None, ids), "")))
    session = cache_path("sessions", f"{crc32(conversation.encode()):08x}")
    cache = VerdictCache(conversation, directory=top)
    moved = None
    if moment != "stop" and (record := cache.load()) and (changes := changes_since(record)):
        if not changes[0]:
            return 0
        moved = renames(record, *changes)
    from navguide.cli.hook.tell import Occasion, tell

    return tell(Occasion(agent, moment, top, session), cache, moved)


def _project() -> str:
    """Where the agent works, if that is in its project. A worktree is a project of its own."""
    disk = Disk()
    places = (each for each in agent_places() if each and "\0" not in each and os.path.isdir(each))
    tops = [disk.parents_in_repository(os.path.realpath(each))[-1] for each in (*places, os.curdir)]
    # A shell may have wandered into somebody else's repository.
    project = tops[min(1, len(tops) - 1)]
    is_named = len(tops) > 2
    return project if is_named and _family(tops[0]) != _family(project) else tops[0]


def _family(top: str) -> str:
    try:
        return os.path.realpath(git_directories(top)[1])
    except OSError:
        return top
