"""How often the file that a fix changed is found from the bug report."""

import json
import re
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

from navguide.overview.project import Project
from navguide.repo.locate import Request
from navguide.search.ranking import rank
from navguide.search.tracking import IndexOptions
from tests.benchmarks import plain_fts, releases
from tests.benchmarks.measure import SHARED, needs


def by_plain_bm25(database, text):
    query = " OR ".join(f'"{word}"' for word in set(re.findall(r"[^\W_]+", text.lower())))
    rows = database.execute("SELECT path FROM files(?) ORDER BY rank LIMIT 5", (query,))
    return [path for (path,) in rows]


def answers(root, tasks):
    def ours(index):
        return [[hit.path for hit in rank(index, task["task"], 5)] for task in tasks]

    plain = plain_fts.load(root)
    found = Project(Request(root=str(root))).with_index(ours, IndexOptions())
    return [
        (t["file"], f, by_plain_bm25(plain, t["task"])) for t, f in zip(tasks, found, strict=True)
    ]


def run(scratch):
    groups = defaultdict(list)
    for line in needs(SHARED / "data/locate/tasks.jsonl").read_bytes().splitlines():
        task = json.loads(line)
        groups[task["release"]].append(task)
    jobs = [(key.partition("=")[0], releases.wheel(key).path, groups[key]) for key in groups]
    for version in ("3.2", "4.1"):
        tree = releases.sdist("django", version).path
        jobs.append(("django with tests and docs", tree, groups[f"django=={version}"]))
    names, roots, tasks = zip(*jobs, strict=True)
    rows = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for name, found in zip(names, pool.map(answers, roots, tasks), strict=True):
            rows[name] += found
    rows["pooled (target 62% and 88%)"] = rows["django"] + rows["sympy"]
    for name, found in rows.items():
        shares = [
            f"{sum(row[0] in row[column][:top] for row in found) / len(found):.1%}"
            for column in (1, 2)
            for top in (1, 5)
        ]
        print(
            "{}, {} tasks: first {}, in five {}; plain BM25 {}, {}".format(
                name, len(found), *shares
            )
        )
