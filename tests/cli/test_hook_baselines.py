"""A hook reports every fault that the work at hand caused, and no other."""

import json

import pytest

from navguide.cli.hook import failures
from tests.support import Folder, posix_only


def with_documents(repo):
    repo.add("src/a.py", "src/b.py", "src/old.py")
    repo.write("AGENTS.md", "`src/a.py`\n\n`src/b.py`\n\n`src/old.py`\n")
    return repo.commit().remove("src/old.py").commit()


@pytest.fixture
def project(repo):
    """It has one old fault."""
    return with_documents(repo)


def hears(project, moment, agent="claude", **payload):
    """The paths that the agent is told of."""
    said = project.ok("hook", agent, moment, input=json.dumps({"session_id": "s"} | payload))
    return [name for name in ("a.py", "b.py", "old.py") if f"`src/{name}`" in said]


@posix_only
@pytest.mark.parametrize(
    "commands",
    [
        "break",
        "break; git checkout -b topic",
        "break; echo x >> AGENTS.md; git stash",
        "git checkout -b topic; break; git checkout main; git merge --no-ff topic -m Merge",
        "git checkout -b topic; break; git checkout main; git merge topic",
        "git rm src/a.py; git commit --amend --allow-empty -m Amended",
        "break; git update-ref refs/remotes/origin/main HEAD",
        "git revert --no-edit restored",
    ],
)
def test_no_use_of_git_hides_a_fault(project, commands):
    project.remove("src/a.py").commit().add("src/a.py").commit().git("tag", "restored")
    project.git("config", "core.logAllRefUpdates", "false")
    assert hears(project, "start") == []
    script = commands.replace("break", "git rm -f src/a.py; git commit -m Break")
    assert project.call("sh", "-ec", script).returncode == 0
    assert hears(project, "step") == ["a.py"]


@pytest.mark.outside
def test_a_commit_hides_nothing_under_reftable(folder):
    folder.git("init", "--ref-format=reftable")
    assert hears(with_documents(folder), "step") == []
    assert hears(folder.remove("src/a.py").commit(), "step") == ["a.py"]


def test_the_faults_of_a_branch_that_is_checked_out_are_old(project):
    project.git("checkout", "-b", "theirs")
    project.remove("src/b.py").commit().git("checkout", "main")
    hears(project, "start")
    project.git("checkout", "theirs")
    assert hears(project.remove("src/a.py").commit(), "stop") == ["a.py"]


def test_the_faults_that_a_pull_brings_are_old(project, monkeypatch):
    clone = Folder(project / "../clone")
    clone.git("clone", project.path, ".")
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z")
    project.remove("src/b.py").commit()
    hears(clone, "start")
    clone.git("pull")
    assert hears(clone.remove("src/a.py").commit(), "stop") == ["a.py"]


def test_a_resumed_conversation_keeps_its_baseline(project):
    hears(project, "start")
    hears(project.remove("src/a.py").commit(), "start", source="resume")
    assert hears(project, "stop") == ["a.py"]
    assert hears(project, "stop", session_id="another") == []


def test_a_new_worktree_has_the_conversation_s_baseline(project):
    hears(project, "start")
    project.git("worktree", "add", "../other")
    other = Folder(project / "../other").remove("src/a.py").commit()
    assert hears(project, "step", cwd=str(other.path)) == ["a.py"]


def test_without_git_the_start_is_the_baseline(folder):
    folder.add("src/a.py").write("AGENTS.md", "[a](src/a.py) [b](src/b.py)")
    hears(folder, "start")
    (folder / "src/a.py").unlink()
    assert hears(folder, "step") == ["a.py"]


def test_the_main_agent_hears_what_a_subagent_was_told(project):
    project.remove("src/a.py")
    assert [hears(project, "step", agent_id="helper") for _ in range(2)] == [["a.py"], []]
    assert hears(project, "step") == ["a.py"]


def test_cursor_hears_of_every_folder_of_a_workspace(project):
    first = Folder(project / "../first")
    first.git("init")
    roots = [str(first.path), str(project.remove("src/a.py").path)]
    assert hears(first, "step", "cursor", workspace_roots=roots) == ["a.py"]


def test_a_step_names_no_rename_that_lint_denies(project):
    hears(project.write(".gitignore", "*.bak").commit(), "step")
    (project / "src/a.py").rename(project / "src/a.py.bak")
    assert "was removed" in project.ok("hook", "claude", "step", input='{"session_id": "s"}')


def test_a_crash_is_one_line_and_blocks_nothing(capsys):
    assert failures.harmless(lambda: {}["key"])() == 1
    assert capsys.readouterr().err == "navguide: the hook crashed: KeyError: 'key'\n"


def test_only_faults_give_the_commit_hook_its_status(project):
    assert project.run("hook", "git", "commit").returncode == 0
    assert project.remove("src/a.py").run("hook", "git", "commit").returncode == 10
    done = project.write(".navguide.toml", "?").run("hook", "git", "commit")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


@pytest.mark.parametrize(
    "command", ["hook git commit", "lint --staged --since HEAD --pre-commit-hook"]
)
@pytest.mark.parametrize(
    ("variables", "faults"),
    [
        ({"PRE_COMMIT_FROM_REF": "HEAD~1", "PRE_COMMIT_TO_REF": "HEAD"}, 1),
        ({}, 2),
        ({"GIT_INDEX_FILE": ".git/index"}, 0),
    ],
)
def test_under_the_pre_commit_framework(project, command, variables, faults):
    project.remove("src/a.py").commit()
    done = project.run(*command.split(), env={"PRE_COMMIT": "1"} | variables)
    assert (done.stderr.count("[missing-path]"), bool(done.returncode)) == (faults, bool(faults))
