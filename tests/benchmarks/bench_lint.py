import os
import shutil
import time

from tests.benchmarks.histories import generate
from tests.benchmarks.measure import Cost, compare, in_turns, process
from tests.support import NAVGUIDE


def run(scratch):
    """5,000 files and 10,000 commits; a guide of 200 entries; 300 references from the start."""
    repo = scratch.sub("history")

    def documents(paths):
        return {"CLAUDE.md": _references(paths, 300), "many.md": _references(paths, 3000)}

    _, now = generate(repo, 10_000, 5000, first=documents)
    repo.guide(*(f"- {path}" for path in now[:200]))
    repo.write("edited.py", "")
    print(len(repo.json("lint")["diagnostics"]), "faults")

    def uncached():
        shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)

    def edit():
        repo.write("edited.py", f"x = {time.time()}\n")

    def lint(*arguments, before=lambda: None):
        return process(repo, NAVGUIDE, "lint", *arguments, before=before, fails=True)

    verify, log, first, edited, few, many = in_turns(
        process(repo, NAVGUIDE, "verify"),
        process(repo, "git", "log", "--name-status", "-M"),
        lint(before=uncached),
        lint(before=edit),
        lint("CLAUDE.md", before=uncached),
        lint("many.md", before=uncached),
        rounds=5,
    )
    compare("first lint / (verify + 4 git logs)", first, Cost(verify.seconds + 4 * log.seconds), 1)
    time.sleep(3)  # A file that has just changed is never taken on trust.
    verify_again, later = in_turns(process(repo, NAVGUIDE, "verify"), lint(), rounds=7)
    compare("later lint / verify", later, verify_again, 2)
    compare("lint after an edit / verify", edited, verify, 2)
    compare("3,000 / 300 references", many, few, 11)


def _references(paths, count):
    """Two paths for each symbol."""
    lines = (
        f"- `job_{n}_3()` is in `{paths[n]}`, beside [that]({paths[n + 1]})."
        for n in range(count // 3)
    )
    return "".join(f"{line}\n" for line in lines)
