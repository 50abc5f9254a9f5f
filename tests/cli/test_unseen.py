"""What cannot be read is named, and nothing is deleted because of it."""

import os
import shutil

import pytest

from tests.support import linux_only, obeying_permissions

pytestmark = linux_only
CARD = (
    "# llmnav/1 file\n# id={0}.core\n# role=Keep the {0} safe.\n# stability=contract\n# /llmnav\n"
)
SITE = ("site", "build", ".", "--url", "https://acme.test", "-o", "out")
WRITERS = [("cards", "generate"), SITE, ("map", "build")]


@pytest.fixture
def project(repo):
    for name in ("app", "vault"):
        repo.write(f"{name}/a.py", CARD.format(name) + "import app.a\ndef f(): ...\n")
        repo.write(f"{name}/page.md", f"# About {name}\n")
    repo.guide("- app/")
    for line in WRITERS:
        repo.ok(*line)
    return repo.commit()


def hide(project, how):
    if how == "sparse":
        project.git("sparse-checkout", "set", "app", "out", ".llmnav")
    else:
        for name in ["vault"] if how == "directory" else ["vault/a.py", "vault/page.md"]:
            (project / name).chmod(0)


def named(project, *line):
    answer = project.json(*line, preexec_fn=obeying_permissions)
    return [(e["severity"], e["code"], e["path"].partition("/")[0]) for e in answer["diagnostics"]]


@pytest.mark.parametrize("how", ["directory", "files", "sparse"])
def test_writers_warn_and_change_nothing(project, how):
    hide(project, how)
    before = {name: data for name, data in project.files().items() if "vault/" not in name}
    for line in WRITERS:
        assert set(named(project, *line)) == {("warning", "skipped-path", "vault")}
    assert {name: data for name, data in project.files().items() if "vault/" not in name} == before


@pytest.mark.parametrize("how", ["directory", "sparse"])
def test_readers_warn(project, how):
    hide(project, how)
    for line in ("find safe", "cards check", "cards query safe", "coverage", "scan", "dump"):
        assert named(project, *line.split()) == [("warning", "skipped-path", "vault")], line
    assert "skipped 'vault'" in project.run("find", "safe", preexec_fn=obeying_permissions).stderr


def test_cards_that_can_be_seen_are_generated_beside_those_that_cannot(project):
    hide(project, "sparse")
    project.write("app/b.py", CARD.format("till")).ok("cards", "generate")
    project.git("sparse-checkout", "disable")
    project.ok("cards", "generate", "--check")


def test_cards_are_not_generated_without_their_own_folder(project):
    project.git("sparse-checkout", "set", "app")
    shutil.rmtree(project / ".llmnav", ignore_errors=True)
    for _ in range(2):
        assert "sparse checkout" in project.run("cards", "generate").stderr
    assert project.git("status", "--porcelain") == ""


def test_nothing_is_pruned_that_may_lie_in_an_unreadable_directory(folder):
    before = folder.add("vault/a.py").guide("- a.py # Precious").read()
    hide(folder, "directory")
    done = folder.run("fix", "--prune", preexec_fn=obeying_permissions)
    assert (folder.read(), "skipped 'vault'" in done.stderr) == (before, True)


def test_a_name_that_is_not_utf8_stops_nothing(project):
    project.write(os.fsdecode(b"caf\xe9.py"), "x = 1\n").write(os.fsdecode(b"caf\xe9.md"), "# C\n")
    for line in (*WRITERS, ("cards", "check"), ("cards", "audit"), ("find", "safe")):
        done = project.run(*line)
        assert (done.returncode, "its name is not UTF-8" in done.stderr) == (0, True), line
