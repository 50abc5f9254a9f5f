import os
import shutil

from tests.benchmarks.histories import generate
from tests.benchmarks.measure import compare, in_turns, process
from tests.support import NAVGUIDE


def run(scratch):
    """How a first run grows with the references, the documents and the commits."""

    def documents(paths):
        pages = {f"docs/{n // 20}/{n}.md": _references(paths[n:], 9) for n in range(200)}
        return {"few.md": _references(paths, 300), "many.md": _references(paths, 3000), **pages}

    short, long = scratch.sub("short"), scratch.sub("long")
    generate(short, 1000, 2000, first=documents)
    generate(long, 10_000, 2000, first=documents)

    def uncached():
        shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)

    def lint(repo, path):
        return process(repo, NAVGUIDE, "lint", path, before=uncached, fails=True)

    few, many, folder, folders, old = in_turns(
        lint(short, "few.md"),
        lint(short, "many.md"),
        lint(short, "docs/0"),
        lint(short, "docs"),
        lint(long, "few.md"),
        rounds=3,
    )
    compare("3,000 / 300 references", many, few, 11)
    compare("200 / 20 documents", folders, folder, 11)
    compare("10,000 / 1,000 commits", old, few, 11)


def _references(paths, count):
    """Two paths for each symbol."""
    lines = (
        f"- `job_{n}_3()` is in `{paths[n]}`, beside [that](/{paths[n + 1]})."
        for n in range(count // 3)
    )
    return "".join(f"{line}\n" for line in lines)
