"""Through the library, beside agentdir 0.1.6."""

import gc
import os
from itertools import count

import agentdir

from navguide.views import Workspace
from tests.benchmarks.measure import compare, fill, in_turns, timed


def stat_walk(top):
    for home, _, names in os.walk(top):
        for name in names:
            os.lstat(os.path.join(home, name))


def run(scratch):
    gc.freeze()
    small, large = (measure(scratch.sub(str(folders)), folders) for folders in (50, 200))
    for name in ("map", "refresh"):
        compare(f"{name}, 20,000 / 5,000 files", large[name], small[name])


def measure(home, folders):
    source = fill(home.sub("source"), folders, 100)
    ours, theirs = Workspace.init(home / "ours"), agentdir.Workspace.init(str(home / "theirs"))
    numbers = count()

    def after_ten_edits():
        for folder in range(10):
            source.write(f"package_{folder}/module_{folder}_0.py", str(next(numbers)))
        return timed(ours.refresh)()

    jobs = (timed(lambda each=each: each.map(str(source.path), "/m")) for each in (ours, theirs))
    mapped, peer_mapped = in_turns(*jobs, rounds=1, warm=False)
    walk, changed, _, same = in_turns(
        timed(lambda: stat_walk(source.path)),
        after_ten_edits,
        timed(ours.refresh),
        timed(ours.refresh),
        rounds=5,
    )
    if folders == 200:
        (peer,) = in_turns(timed(theirs.refresh), rounds=1, warm=False)
        compare("map / agentdir", mapped, peer_mapped, 1.5)
        for label, cost in (("nothing", same), ("ten", changed)):
            compare(f"refresh, {label} changed / stat walk", cost, walk, 5)
            print(f"  {peer.seconds / cost.seconds:.0f}× as fast as agentdir (target 50×)")
    return {"map": mapped, "refresh": same}
