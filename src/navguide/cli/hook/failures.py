"""Keeps a hook's own failure out of the way of the agent or the commit."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def harmless(hook: Callable[..., int]) -> Callable[..., int]:
    """Turn any exception into one line and status 1. Agents show that line, and go on."""

    def run(*arguments: str) -> int:
        try:
            return hook(*arguments)
        except Exception as error:
            from navguide.cli.streams import write_text
            from navguide.core.errors import NavguideError, reason
            from navguide.core.text import printable

            if isinstance(error, NavguideError):
                cause = str(error)
            elif isinstance(error, OSError):
                cause = reason(error)
            else:
                cause = f"the hook crashed: {type(error).__name__}: {error}"
            write_text(sys.stderr, f"navguide: {printable(cause)}\n")
            return 1

    return run
