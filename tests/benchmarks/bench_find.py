import asyncio
import os
import shutil
import sys
import time
from statistics import median

from mcp import Client, StdioServerParameters

from tests.benchmarks import plain_fts, releases
from tests.benchmarks.measure import Cost, compare, fill, in_turns, process
from tests.support import NAVGUIDE

QUERY = (NAVGUIDE, "find", "where are passwords hashed")


def forget():
    shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)


def run(scratch):
    django = releases.wheel("django==4.2")
    plain, first, later, check = in_turns(
        process(django, sys.executable, plain_fts.__file__, scratch / "plain.sqlite"),
        process(django, *QUERY, before=forget),
        process(django, *QUERY),
        process(fill(scratch.sub("small"), 3, 5), NAVGUIDE, "check"),
        rounds=3,
    )
    compare("first find, Django wheel / plain FTS5 load", first, plain, 10)
    compare("later find / check", later, check, 2)
    _repeated_over_mcp(releases.sdist("django", "4.2"))
    for copy in range(10):
        shutil.copytree(django.path, scratch / f"large/{copy}")
    large = scratch.sub("large")
    jobs = (process(large, *QUERY, before=forget), process(large, *QUERY))
    large_first, large_later = in_turns(*jobs, rounds=1, warm=False)
    compare("first find, ten times the files", large_first, first)
    compare("later find, ten times the files", large_later, later)


def _repeated_over_mcp(folder):
    async def session():
        line = {"command": NAVGUIDE, "args": ["mcp"], "cwd": folder.path, "env": dict(os.environ)}
        async with Client(StdioServerParameters(**line)) as client:
            times = []
            for _ in range(8):
                start = time.perf_counter()
                await client.call_tool("find_files", {"text": QUERY[-1]})
                times.append(time.perf_counter() - start)
            return Cost(median(times[1:]))

    ours = asyncio.run(session())
    (grep,) = in_turns(process(folder, shutil.which("rg"), "-l", "password", "."), rounds=7)
    compare("repeated MCP query, Django sdist / rg -l", ours, grep, 1.5)
