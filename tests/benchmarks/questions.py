"""The questions and bug reports that `find` is measured on, each with the folder to ask it in."""

import json
import os
from typing import NamedTuple

from tests.benchmarks import releases
from tests.benchmarks.histories import CLONES, check_out
from tests.benchmarks.measure import SHARED, needs
from tests.support import Folder


class Question(NamedTuple):
    group: str
    project: str
    root: str
    text: str
    right: set[str]


def _rows(name):
    return map(json.loads, needs(SHARED / "data/locate" / name).read_bytes().splitlines())


def _checkout(name, revision, label):
    folder = Folder(releases.KEPT / label)
    clone = needs(CLONES / name.replace("/", "+") / "repo")
    return folder.path if (folder / ".git").exists() else check_out(folder, clone, revision).path


def questions():
    for case in _rows("queries.jsonl"):
        top = _checkout(case["name"], case["commit"], case["commit"])
        for each in case["queries"]:
            right = {*each["relevant"], *each["secondary"]}
            inner = {os.path.relpath(path, case["root"]) for path in right}
            yield Question("folder", case["name"], str(top / case["root"]), each["query"], inner)
            yield Question("whole", case["name"], str(top), each["query"], right)
    for task in _rows("tasks.jsonl"):
        name, _, version = task["release"].partition("==")
        if name == "sympy":
            root = _checkout("sympy/sympy", f"sympy-{version}^{{commit}}", f"sympy-{version}")
        else:  # Django's history is too large to keep at hand.
            root = releases.sdist(name, version).path
        yield Question("report", name, str(root), task["task"], {task["file"]})
