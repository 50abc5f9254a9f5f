"""A new kind and a new format reach every front end, with no line written for any of them."""

import sys
from pathlib import Path

import pytest

from tests.servers.lsp_client import Editor, applied

TOY = (sys.executable, str(Path(__file__).with_name("toy.py")))
BEFORE, AFTER = "Paint it colour:sky.\n> src/a.py\n", "Paint it colour:azure.\n> src/b.py\n"


@pytest.fixture
def project(repo):
    repo.add("src/a.py").write("palette.cfg", "sky=#08f\n").write("notes.memo", BEFORE).commit()
    return repo.write("palette.cfg", "azure=#08f\n").move("src/a.py", "src/b.py")


def test_the_command_line(project):
    done = project.call(*TOY, "lint")
    assert ("[missing-colour]" in done.stderr, "repairs 2" in done.stdout) == (True, True)
    assert project.call(*TOY, "lint", "--fix").returncode == 0
    assert project.read("notes.memo") == AFTER


def test_the_hooks(project):
    told = project.call(*TOY, "hook", "claude", "step", input="{}").stdout
    assert all(each in told for each in ("missing-colour", "src/b.py", "lint --fix"))
    project.git("add", "-A")
    assert "missing-colour" in project.call(*TOY, "hook", "git", "commit").stderr


def test_the_language_server(project):
    with Editor(project, program=TOY) as editor:
        assert editor.type(BEFORE, "notes.memo").faults() == ["1:missing-colour", "2:missing-path"]
        asked = (
            editor.ask("codeAction", n, name="notes.memo", context={"diagnostics": []})
            for n in (1, 2)
        )
        edits = [
            edit for (fix,) in asked for edit in fix["edit"]["changes"][editor.uri("notes.memo")]
        ]
    assert applied(BEFORE, edits) == AFTER
