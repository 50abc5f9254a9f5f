import os
import sys

import pytest

from tests.support import GUIDE, NAVGUIDE, ON_PATH, posix_only

pytestmark = posix_only
HOOK = ".git/hooks/pre-commit"


@pytest.fixture
def project(repo):
    return repo.add("a", "b").guide("- a").commit()


def stopped(folder, *arguments):
    done = folder.call("git", "commit", "-m", "Change", *arguments, env={"PATH": "/usr/bin:/bin"})
    return done.returncode != 0 and "[missing-path]" in done.stderr


def test_a_newcomers_first_commit(repo):
    repo.add("src/main.py", "empty/", "outer/inner/")
    assert "git does not hold 'empty'" in repo.run("init", "-o", GUIDE).stderr
    repo.git("add", "-A")
    repo.ok("install", "git")
    repo.git("commit", "-m", "First")
    repo.git("rm", "src/main.py")
    assert stopped(repo)


def test_commit_all_and_commit_path(project):
    project.ok("install", "git")
    (project / "a").unlink()
    project.write("b", "changed")
    assert stopped(project, "-a")
    assert stopped(project, "a")
    project.git("commit", "-m", "Only b", "b")


def test_a_guide_in_a_subdirectory_of_a_worktree(repo):
    place = "it's $(here)"
    repo.sub(place).add("a").guide("- a")
    repo.commit().sub(place).ok("install", "git")
    repo.git("worktree", "add", "../tree")
    tree = repo.sub("../tree").add("other").commit()
    (tree / place / "a").unlink()
    assert stopped(tree, "-a")


def test_hooks_path(project):
    project.git("config", "core.hooksPath", "my hooks")
    assert project.sub("deep").ok("install", "git") == "created ../my hooks/pre-commit\n"
    project.git("rm", "a")
    assert os.path.dirname(NAVGUIDE) not in project.read("my hooks/pre-commit")
    assert "[missing-path]" in project.call("git", "commit", "-m", "x", env=ON_PATH).stderr


def test_hooks_that_other_repositories_share_need_force(project):
    project.git("config", "--global", "core.hooksPath", project.sub("../shared").path)
    assert "core.hooksPath" in project.run("install", "git").stderr
    assert "skipped git" in project.ok("install", "all")
    assert project.sub("../shared").files() == {}
    project.ok("install", "git", "--force")
    assert list(project.sub("../shared").files()) == ["pre-commit"]


@pytest.mark.parametrize(
    "script", ["#!/usr/bin/env bash\nexec touch ran", f"#!{sys.executable}\nopen('ran', 'w')\n"]
)
def test_a_hook_that_is_already_there(project, script):
    (project.write(HOOK, script) / HOOK).chmod(0o750)
    project.ok("install", "git")
    assert project.ok("install", "git") == project.ok("install", "git", "--check") == ""
    assert (project.commit() / "ran").exists()
    project.git("rm", "a")
    assert stopped(project)
    project.ok("install", "git", "--remove")
    assert (project.read(HOOK), (project / HOOK).stat().st_mode & 0o777) == (script, 0o750)
    assert not list(project.path.glob(f"{HOOK}.before*"))


def test_a_hook_that_is_switched_off_stays_off(project):
    assert (
        "not executable" in project.write(HOOK, "#!/bin/sh\nfalse\n").run("install", "git").stderr
    )


def test_without_navguide_the_hook_says_so(project):
    project.ok("install", "git")
    project.write(HOOK, project.read(HOOK).replace(os.path.dirname(NAVGUIDE), "/gone"))
    done = project.call(project / HOOK, env={"PATH": "/usr/bin:/bin"})
    assert (done.returncode, done.stderr.count("\n"), "README" in done.stderr) == (0, 1, True)
    project.ok("install", "git", "--remove")
    assert not (project / HOOK).exists()
