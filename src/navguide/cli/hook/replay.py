"""Repeats the last `lint` if nothing that it rested on has changed, without loading the linter."""

from __future__ import annotations

import os
import sys

from navguide.cli.environment import all_variables
from navguide.cli.hook.cache import VerdictCache
from navguide.cli.streams import write_bytes

# These write, or read a part of git that no record covers, or depend on standard input.
_NEVER = ("--fix", "--diff", "--rev", "--staged", "--post-tool-use-hook", "--execution-mode")
_VARIABLES = ("TERM", "NO_COLOR", "GITHUB_WORKSPACE", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


def cache_for(arguments: list[str]) -> VerdictCache | None:
    words = [word for argument in arguments for word in argument.split("=")]
    revisions = {words[at + 1] for at, word in enumerate(words[:-1]) if word == "--since"}
    variables = all_variables()
    if words[:1] != ["lint"] or revisions - {"HEAD"} or any(word in _NEVER for word in words):
        return None
    if "post-tool-use" in str(variables):
        return None
    terminals = [each and (each.isatty(), each.encoding) for each in (sys.stdout, sys.stderr)]
    try:
        return VerdictCache(
            (arguments, variables, terminals, list(map(os.environ.get, _VARIABLES)))
        )
    except OSError:  # The full run meets the same trouble, and words it.
        return None


def replayed(cache: VerdictCache) -> int | None:
    """The exit status, if the record holds."""
    if (record := cache.load()) is None:
        return None
    status, transcript = record
    try:
        for is_output, data in transcript:
            write_bytes(sys.stdout if is_output else sys.stderr, data)
    except OSError:
        return None
    return int(status)
