"""Dumps a guide a year back in public repositories, fixes it today, and prints a sample to read."""

import os
import random
import re

import navguide
from tests.benchmarks.histories import check_out, clones
from tests.support import GUIDE

YEAR = 365 * 24 * 3600


def run(scratch):
    repairs, refusals = [], []
    for clone in clones():
        name = clone.parent.name
        repo = scratch.sub(name)
        head, time = scratch.git("-C", clone, "log", "-1", "--format=%H %ct").split()
        before = f"--before={int(time) - YEAR}"
        if not (old := scratch.git("-C", clone, "rev-list", "-1", "--first-parent", before, head)):
            continue
        listing = check_out(repo, clone, old.strip()).ok("dump", "--quiet")
        guide = re.sub(r"(?m)^ *- .*", r"\g<0> # A comment", listing)
        result = check_out(repo, clone, head).write(GUIDE, guide).json("fix")
        made = [
            f"{name}: {e['old']} -> {e['new']}: {e['evidence']}" for e in result.get("repairs", ())
        ]
        left = [
            f"{name}: {e['message']}" for e in result["diagnostics"] if e["code"] == "missing-path"
        ]
        print(f"{name}: {len(made)} repairs, {len(left)} refusals")
        stale, still = (_stale_entries(repo, text) for text in (guide, repo.read()))
        print(f"  {stale} stale entries before, children included, and {still} after")
        repairs += made
        refusals += left
    chance = random.Random(os.environ.get("BENCHMARK_SEED", "0"))
    for title, found, count in (("repairs", repairs, 100), ("refusals", refusals, 50)):
        print(f"## {count} of {len(found)} {title}", *sorted(chance.sample(found, count)), sep="\n")


def _stale_entries(repo, text):
    return sum(
        not os.path.lexists(repo / path) for path, _, _ in navguide.parse(text).guide.paths()
    )
