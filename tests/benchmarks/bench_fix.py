import os
import shutil

from tests.benchmarks.histories import generate
from tests.benchmarks.measure import Cost, compare, in_turns, process
from tests.support import NAVGUIDE, block


def run(scratch):
    """A guide of 200 entries from the first of 20,000 commits, in a repository of 5,000 files."""
    repo = scratch.sub("history")
    then, now = generate(repo, 20_000, 5000)
    repo.write("passing.md", block(*(f"- {path}" for path in now[:200])))
    print(f"{len(set(then[:200]) - set(now))} of the entries have moved")

    def stale():
        repo.guide(*(f"- {path} # Number {number}" for number, path in enumerate(then[:200])))

    def uncached():
        stale()
        shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)

    verify, log, first, later = in_turns(
        process(repo, NAVGUIDE, "verify", "passing.md"),
        process(repo, "git", "log", "--name-status", "-M"),
        process(repo, NAVGUIDE, "fix", before=uncached),
        process(repo, NAVGUIDE, "fix", before=stale),
        rounds=7,
    )
    compare("first fix / (verify + 2 git logs)", first, Cost(verify.seconds + 2 * log.seconds), 1)
    compare("later fix / verify", later, verify, 2)
    small, large = (_moved_directories(scratch.sub(str(count)), count) for count in (300, 3000))
    compare("without git, 3,000 / 300 moved directories", large, small, 11)


def _moved_directories(folder, count):
    lines = []
    for n in range(count):
        folder.add(f"new_{n}/index.js", f"new_{n}/a_{n}.js", f"new_{n}/b_{n}.js")
        lines += [f"- old_{n}/", "  - index.js", f"  - a_{n}.js", f"  - b_{n}.js"]
    return in_turns(
        process(folder, NAVGUIDE, "fix", before=lambda: folder.guide(*lines)), rounds=3
    )[0]
