import json
import sys
import time

from tests.benchmarks.histories import generate
from tests.benchmarks.measure import compare, in_turns, process
from tests.support import NAVGUIDE

_DOCUMENTS = ("CLAUDE.md", "AGENTS.md", "GEMINI.md", "part_1/AGENTS.md", ".cursor/rules/a.mdc")


def run(scratch):
    """10,000 files, a guide of 200 entries, and five instruction files of 60 references each."""
    repo = scratch.sub("project")
    _, paths = generate(repo, 40, 10_000)
    repo.guide(*(f"- {path}" for path in paths[:200]))
    for number, name in enumerate(_DOCUMENTS):
        own = range(number * 30, number * 30 + 30)
        repo.write(name, "".join(f"- `job_{n}_1()` is in `{paths[n]}`.\n" for n in own))
    repo.commit()
    payload = json.dumps({"cwd": str(repo.path), "session_id": "s", "tool_name": "Edit"})
    named, moved = repo / paths[7], repo / "part_7/moved.py"

    def settle():
        if moved.exists():
            moved.rename(named)
        repo.git("checkout", "--", ".")
        time.sleep(0.1)
        repo.ok("hook", "claude", "step", input=payload)

    def hook(change):
        return process(
            repo,
            NAVGUIDE,
            "hook",
            "claude",
            "step",
            stdin=payload,
            before=lambda: (settle(), change()),
        )

    python, edit, rename, deletion = in_turns(
        process(repo, sys.executable, "-c", "pass"),
        hook(lambda: repo.write(paths[5], "x = 1\n")),
        hook(lambda: named.rename(moved)),
        hook(named.unlink),
        rounds=9,
    )
    compare("after a source edit / python", edit, python, 2.5)
    compare("after a rename / python", rename, python, 20)
    compare("after a deletion / python", deletion, python, 20)
