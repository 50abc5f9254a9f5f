"""Cached results must not outlive the code that made them, wherever in the package it lies."""

import shutil
import sys

import pytest

from tests.support import CHECKOUT


@pytest.fixture
def copy(folder):
    """Runs a copy of the source, which a test may edit."""
    for name in ("src", "grammar"):
        shutil.copytree(CHECKOUT / name, folder / f"../copy/{name}")
    return folder.sub("../copy/src")


def change(copy, old, new):
    (file,) = (path for path in copy.path.rglob("*.py") if old in path.read_text("utf-8"))
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def run(folder, copy, *line):
    return folder.call(sys.executable, "-m", "navguide", *line, env={"PYTHONPATH": str(copy.path)})


def test_the_hooks_record(folder, copy):
    folder.add("a").guide("- a")
    assert run(folder, copy, "verify", "--pre-commit-hook").returncode == 0
    change(copy, 'Limit(4096, "characters', 'Limit(2, "characters')
    assert run(folder, copy, "verify", "--pre-commit-hook").returncode == 1


def test_the_index(folder, copy):
    folder.write("a.py", '"""One two."""\n')
    assert "# One two" in run(folder, copy, "find", "one").stdout
    change(copy, "_LONGEST = 200", "_LONGEST = 5")
    assert "# One…" in run(folder, copy, "find", "one").stdout
