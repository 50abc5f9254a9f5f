"""What makes a command quick to start must not change what it says."""

import os
from pathlib import Path

import pytest


@pytest.mark.parametrize("line", ["verify", "lint", "find one", "verify --recursive"])
def test_everyday_commands_do_without_pydantic(repo, line):
    done = repo.add("a").guide("- a").run(*line.split(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert " typer\n" in done.stderr
    assert "pydantic_core" not in done.stderr


@pytest.mark.parametrize("damage", [lambda data: data, lambda data: data[:-9], lambda data: b""])
def test_stored_parse_tables_give_the_same_faults(folder, damage):
    folder.add("a").guide("- a", "- b[1, 2", "- c.[x, y]", "  -")
    first = folder.run("verify")
    tables = list(Path(os.environ["XDG_CACHE_HOME"], "navguide/tables").iterdir())
    assert tables
    assert first.returncode == 1
    for each in tables:
        each.write_bytes(damage(each.read_bytes()))
    assert folder.run("verify").stderr == first.stderr
