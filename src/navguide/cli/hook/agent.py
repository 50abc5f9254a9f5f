"""Where the agent that ran our hook is working."""

from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from navguide.repo.locate import Request

_WAIT_SECONDS = 0.05
_MAX_BYTES = 64 * 1024 * 1024
_remembered: list[dict[str, object]] = []


def payload() -> dict[str, object]:
    """What the agent sent. Standard input can be read only once."""
    if not _remembered:
        _remembered.append(_parsed(_read_available_input()))
    return _remembered[0]


def agent_places() -> tuple[str | None, str | None]:
    """The agent's working directory and the directory it was started in, where it says."""
    cwd = payload().get("cwd")
    return cwd if isinstance(cwd, str) else None, next(iter(workspace_roots()), None)


def workspace_roots() -> list[str]:
    """The directories that the agent was started in. A workspace in Cursor can have several."""
    roots = payload().get("workspace_roots")
    if not (isinstance(roots, list) and roots):
        roots = [os.environ.get("CLAUDE_PROJECT_DIR")]
    return [root for root in roots if isinstance(root, str)]


def requests_for_agent(request: Request) -> list[Request]:
    """One request per guide that the agent relies on: the nearest, and its project's.

    In a worktree the project is that worktree, although CLAUDE_PROJECT_DIR names the original.
    """
    from dataclasses import replace

    from navguide.core import disk
    from navguide.repo.locate import locate

    if request.root or request.guide:
        return [request]

    def directory(path: str | None) -> str | None:
        found = (
            request.disk_reads.ask(disk.destination, path) if path and "\0" not in path else None
        )
        return found[0] if found and found[1] == "directory" else None

    def with_guides(starts: list[str]) -> list[Request]:
        requests = [replace(request, start=start) for start in starts]
        by_guide = {locate(each).guide: each for each in requests}
        return [
            each for guide, each in by_guide.items() if request.disk_reads.ask(disk.exists, guide)
        ]

    working, project = map(directory, agent_places())
    here = working or request.real(request.start)
    top = request.disk_reads.parents_in_repository(here)[-1]
    starts = [here, top]
    if project and request.disk_reads.parents_in_repository(project)[-1] == top:
        starts.append(project)
    return with_guides(starts) or with_guides([project or request.start]) or [request]


def _read_available_input() -> bytes:
    """What is on standard input. Whoever holds it open without writing is not waited for."""
    if not sys.stdin or sys.stdin.isatty():
        return b""
    import _thread  # Windows cannot poll a pipe, and `threading` takes too long to import.

    chunks: list[bytes] = []
    finished = _thread.allocate_lock()
    finished.acquire()

    def read() -> None:
        try:
            while len(chunks) < _MAX_BYTES >> 16 and (chunk := os.read(0, 1 << 16)):
                chunks.append(chunk)
        except OSError:
            pass
        finished.release()

    _thread.start_new_thread(read, ())
    deadline = time.monotonic() + 1
    count = -1
    while count < len(chunks) and time.monotonic() < deadline:
        count = len(chunks)
        if finished.acquire(timeout=_WAIT_SECONDS):
            break
    return b"".join(chunks)


def _parsed(data: bytes) -> dict[str, object]:
    if not data:
        return {}
    import json

    decoder = json.JSONDecoder(strict=False, parse_int=float)  # int() refuses a very long number.
    try:
        value, _ = decoder.raw_decode(data.decode(errors="replace").lstrip("\ufeff \t\r\n"))
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
