"""Beside the Node tool llmnav 0.9.2, which needs Node 22 on PATH."""

import json
import shutil
import sys
from itertools import count

from navguide import cards
from tests.benchmarks import releases
from tests.benchmarks.measure import SHARED, in_turns, needs, process
from tests.cards.helpers import card
from tests.support import NAVGUIDE

INDEX = ".llmnav/cache/index.json"


def run(scratch):
    assert scratch.call("npm", "install", "--prefix", ".", "llmnav@0.9.2").returncode == 0
    peer = ("node", scratch / "node_modules/llmnav/bin/llmnav.js")
    agreement(scratch, peer)
    attachment()
    folders = scratch.sub("ours"), scratch.sub("theirs")
    for folder in folders:
        folder.call(sys.executable, needs(SHARED / "bench/make_cards.py"), ".")
    numbers = count()

    def edit(folder):
        path = min(folder.path.glob("src/area0/part0/*.py"))
        path.write_text(f"{path.read_text()}# {next(numbers)}\n")

    for label, arguments, before, target in [
        ("first generate", ["generate"], None, 3),
        ("generate, no change", ["generate"], None, 10),
        ("generate, one edit", ["generate"], edit, 5),
        ("check", ["check"], None, 2),
        ("query", ["query", "refund the ledger"], None, 2),
    ]:
        jobs = [
            process(f, *program, *arguments, before=lambda f=f, b=before: b and b(f))
            for f, program in zip(folders, [(NAVGUIDE, "cards"), peer], strict=True)
        ]
        ours, theirs = in_turns(*jobs, rounds=1 if label == "first generate" else 3, warm=False)
        print(
            f"{label}: {theirs.seconds / ours.seconds:.1f}× as fast, "
            f"{theirs.cpu_seconds / ours.cpu_seconds:.1f}× in CPU time (target {target}×; "
            f"{ours.seconds:.2f} s against {theirs.seconds:.2f} s), "
            f"{ours.mebibytes:.0f} MiB against {theirs.mebibytes:.0f}",
            flush=True,
        )


def agreement(scratch, peer):
    """On the cards in the peer's own package; and whether it can read our index."""
    indexes = []
    for name, program in (("a", peer), ("b", (NAVGUIDE, "cards"))):
        shutil.copytree(scratch / "node_modules/llmnav/src", scratch / name / "src")
        done = scratch.sub(name).call(*program, "generate", "--root", ".")
        assert done.returncode == 0, done.stderr
        listed = json.loads(scratch.sub(name).read(INDEX))["cards"]
        keys = ("path", "startLine", "endLine", "symbol", "declarationLine")
        indexes.append(
            {(c["id"], c["hashes"]["semantic"], *map(c["location"].get, keys)) for c in listed}
        )
    answers = json.loads(scratch.sub("b").call(*peer, "query", "parse cards", "--json").stdout)
    print(f"{len(indexes[0] & indexes[1])} of {len(indexes[0] | indexes[1])} cards agree")
    print(f"the peer's query gives {len(answers)} results from our index")


def attachment():
    """Python's own parser says where Flask's declarations are."""
    import ast

    attached = total = 0
    for path in releases.sdist("flask", "3.1.2").path.rglob("*.py"):
        lines = path.read_text().splitlines(keepends=True)
        kinds = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
        nodes = [node for node in ast.walk(ast.parse("".join(lines))) if isinstance(node, kinds)]
        nodes.sort(key=lambda node: node.lineno)
        for node in reversed(nodes):
            first = min(each.lineno for each in (node, *node.decorator_list))
            lines.insert(first - 1, card(scope="symbol", prefix=" " * node.col_offset + "# "))
        found = cards.find_cards(path.name, "".join(lines))
        names = [each.declaration and each.declaration.own_name for each in found]
        attached += sum(name == node.name for name, node in zip(names, nodes, strict=True))
        total += len(nodes)
    print(f"{attached} of {total} cards above Flask's declarations attach to them")
