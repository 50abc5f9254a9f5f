import json
import sys
from itertools import count

from tests.benchmarks.measure import SHARED, compare, fill, in_turns, needs, process
from tests.support import GUIDE, NAVGUIDE


def run(scratch):
    hook(fill(scratch.sub("hook"), 10, 9))
    large = fill(scratch.sub("large"), 500, 99)
    floor, ours, tenth = in_turns(
        process(large, sys.executable, needs(SHARED / "bench/floor.py")),
        process(large, NAVGUIDE, "verify"),
        process(fill(scratch.sub("tenth"), 50, 99), NAVGUIDE, "verify"),
        rounds=5,
    )
    compare("verify, 50,000 entries / floor.py", ours, floor, 9)
    compare("verify, 50,000 / 5,000 entries", ours, tenth, 11)

    kinds = ("*.ext{}", "build{}/", "/top{}", "**/cache{}/*.tmp", "!keep{}.ext1")
    large.write(".gitignore", "".join(f"{k.format(n)}\n" for n in range(15) for k in kinds))
    large.git("init")
    git, ours = in_turns(
        process(large, "git", "ls-files", "-co", "--exclude-standard"),
        process(large, NAVGUIDE, "dump"),
        rounds=7,
    )
    compare("dump, 50,000 files / git ls-files", ours, git, 12)


def hook(folder):
    payload = json.dumps({"cwd": str(folder.path), "tool_name": "Write", "tool_input": {}})
    numbers = count()

    def after(change):
        line = (NAVGUIDE, "verify", "--post-tool-use-hook")
        return process(folder, *line, stdin=payload, before=change)

    bare, same, added, edited = in_turns(
        process(folder, sys.executable, "-c", "pass"),
        after(lambda: None),
        after(lambda: folder.add(f"package_0/new_{next(numbers)}.py")),
        after(lambda: folder.write(GUIDE, folder.read() + "\n")),
        rounds=41,
    )
    compare("hook, nothing changed / python -c pass", same, bare, 2.5)
    compare("hook, a file added / python -c pass", added, bare, 13)
    compare("hook, the guide edited / python -c pass", edited, bare, 9)
