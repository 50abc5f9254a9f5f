"""Repositories with a past: generated ones, and checkouts of public clones."""

import os
import random
from pathlib import Path

from tests.benchmarks.measure import needs
from tests.support import CHECKOUT

CLONES = Path(os.environ.get("BENCHMARK_CLONES", CHECKOUT.parent / ".mirror"))


def clones():
    """Each as OWNER+NAME/repo."""
    return sorted(needs(CLONES).glob("*/repo"))


def check_out(folder, clone, revision):
    """A clone may lack its largest blobs. Those files are left empty."""
    if not (folder / ".git").exists():
        folder.git("clone", "-q", "--shared", "--no-checkout", clone, ".")
    folder.git("update-ref", "--no-deref", "HEAD", revision)
    folder.git("read-tree", "HEAD")
    folder.git("clean", "-ffdxq")
    folder.call("git", "checkout-index", "-afu")
    for path in folder.git("ls-files", "-dz").split("\0")[:-1]:
        folder.write(path, "")
    return folder


def generate(folder, commits, files, first=lambda paths: {}):
    """Each commit edits three files, and one in 50 also renames and edits one.

    `first` gives further files for the first commit. Returns the paths then, and now.
    """
    chance = random.Random(0)
    start = [f"part_{n % 100}/module_{n}.py" for n in range(files)]
    paths = list(start)

    def source(number, version):
        body = "".join(f"def job_{number}_{line}():\n    return {line}\n" for line in range(20))
        return f"{body}VERSION = {version}\n"

    def change(path, text):
        return f"M 644 inline {path}\ndata {len(text.encode())}\n{text}\n"

    stream = []
    for commit in range(commits):
        when = 1_600_000_000 + commit * 3600
        stream.append(f"commit refs/heads/main\ncommitter T <t@t.invalid> {when} +0000\ndata 0\n")
        edited = chance.sample(range(files), 3) if commit else range(files)
        if commit % 50 == 49:
            stream.append(f"D {paths[edited[0]]}\n")
            paths[edited[0]] = f"part_{commit % 97}/renamed_{commit}.py"
        stream += (change(paths[number], source(number, commit)) for number in edited)
        stream += () if commit else (change(*each) for each in first(start).items())
    folder.git("init", "-b", "main")
    assert folder.call("git", "fast-import", "--quiet", input="".join(stream)).returncode == 0
    folder.git("repack", "-adfq")
    folder.git("reset", "--hard")
    return start, paths
