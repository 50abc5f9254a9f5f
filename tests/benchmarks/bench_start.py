"""What a command costs before it has much to do."""

import sys

from tests.benchmarks import releases
from tests.benchmarks.measure import Cost, compare, fill, in_turns, process
from tests.support import NAVGUIDE


def run(scratch):
    small, flask = fill(scratch.sub("small"), 10, 9), releases.sdist("flask", "3.1.2")
    bare, verify, find = in_turns(
        process(small, sys.executable, "-c", "pass"),
        process(small, NAVGUIDE, "verify"),
        process(flask, NAVGUIDE, "find", "where are sessions signed"),
        rounds=21,
    )
    # CPU time, because a wait for a busy core would swamp runs that are this short.
    bare, verify, find = (Cost(cost.cpu_seconds) for cost in (bare, verify, find))
    compare("verify, 100 entries / python -c pass", verify, bare, 11)
    compare("a later find in Flask / python -c pass", find, bare, 18)
