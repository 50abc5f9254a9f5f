import json
import os
import shutil
from itertools import islice

from navguide import parse
from navguide.app.init import DumpOptions, first_guide
from navguide.checks.model import Document
from navguide.core.paths import ancestors
from navguide.overview.first_guide import Overview
from navguide.references.drawn_trees import read_trees
from navguide.references.groups import is_main_document
from navguide.repo.locate import Request
from navguide.search.tracking import IndexOptions
from tests.benchmarks.histories import CLONES, check_out, generate
from tests.benchmarks.measure import SHARED, compare, in_turns, needs, process
from tests.support import NAVGUIDE


def run(scratch):
    _against_maintainers(scratch)
    repo = scratch.sub("large")
    generate(repo, 2000, 10_000)

    def forget():
        shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)

    find, dump = in_turns(
        process(repo, NAVGUIDE, "find", "job", before=forget),
        process(repo, NAVGUIDE, "dump", "--describe", "--budget", "1500", before=forget),
        rounds=2,
        warm=False,
    )
    compare("a first guide / a first find, 10,000 files", dump, find, 1.3)


def _against_maintainers(scratch):
    """The share of a drawn tree's paths that as many of ours hold, with every drawn tree hidden."""
    shares = []
    for number, line in enumerate(
        needs(SHARED / "data/trees/cases.jsonl").read_text().splitlines()
    ):
        case, folder = json.loads(line), scratch.sub(str(number))
        clone = CLONES / case["name"].replace("/", "+") / "repo"
        if (
            not clone.exists()
            or scratch.call("git", "-C", clone, "cat-file", "-e", case["commit"]).returncode
        ):
            print(f"{case['name']}: no clone has its commit")
            continue
        check_out(folder, clone, case["commit"])
        request = Request(root=str(folder.path))
        repository = request.repository(request.tree())
        trees = read_trees(Document(case["doc_path"], case["doc"]), repository)
        theirs = {e.path for tree in trees for e in tree.matches if e.state == "found" and e.path}
        by_level = sorted(
            (each.path for each in repository.entries), key=lambda e: (e.count("/"), e)
        )
        for path in by_level:
            if is_main_document(path) and (folder / path).is_file():
                folder.write(path, "")
        ours = [each.path for each in Overview(request.fresh(), IndexOptions()).ranked()]
        guide = first_guide(request.fresh(), DumpOptions(None, 2, False, False, True, 1500)).text
        listed = {
            each for path, _, _ in parse(guide).guide.paths() for each in (path, *ancestors(path))
        }
        written = [path for path in ours if path in listed]
        # A tree that starts deep in the project names no ancestors, so those are free for both.
        free = {parent for path in theirs for parent in ancestors(path)} - theirs
        visible = [each for each in by_level if "/." not in f"/{each}"]
        counted = (
            islice((e for e in paths if e not in free), len(theirs))
            for paths in (ours, written, by_level, visible)
        )
        shares.append([len(theirs.intersection(each)) / len(theirs) for each in counted])
        print(f"{case['name']}: {len(theirs)} paths;", *(f"{each:.0%}" for each in shares[-1]))
    means = (f"{sum(each) / len(each):.1%}" for each in zip(*shares, strict=True))
    titles = ("our ranking", "its paths that a guide of 1500 tokens lists", "breadth first")
    for title, mean in zip((*titles, "the same without dotfiles"), means, strict=True):
        print(f"{title}: {mean}")
