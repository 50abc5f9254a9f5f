import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navguide.install.marked import with_markdown_block
from tests.support import GUIDE, posix_only

SETTINGS = ".claude/settings.json"
THEIRS = {
    "model": "é",
    "hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [{"command": "x"}]}]},
}


@pytest.fixture
def project(repo):
    return repo.add("src/a").guide("- src/a").commit()


@pytest.mark.parametrize("target", ["claude", "agents", "github", "mcp"])
@pytest.mark.parametrize("furnished", [False, True])
def test_check_diff_install_again_remove(project, target, furnished):
    if furnished:
        project.write("AGENTS.md", "\ufeff# Rules\r\nNo newline").write("CLAUDE.md", "# Notes\n")
        project.write(SETTINGS, json.dumps(THEIRS, indent="\t", ensure_ascii=False))
    line = ["install", target, *(["--from", "./local"] if target == "github" else [])]
    before = project.files()
    assert set(project.faults(*line, "--check")) == {"-:would-change"}
    assert "+++ b/" in project.ok(*line, "--diff")
    assert project.files() == before
    project.ok(*line)
    assert project.files() != before
    assert project.ok(*line[:2]) == ""
    project.ok(*line[:2], "--remove")
    assert project.files() == before


@given(st.text("a \n"), st.sampled_from(["\n", "\r\n"]))
def test_a_block_comes_out_without_a_trace(text, end):
    text = text.replace("\n", end)
    added = with_markdown_block(text, "x", "one\ntwo")
    assert with_markdown_block(added, "x", "one\ntwo") == added != text
    assert with_markdown_block(added, "x", None) == text


@pytest.mark.parametrize("text", ["{", "[]", '{"hooks": []}', '{"a": 1, "a": 2}', "{} // note"])
def test_settings_that_cannot_be_parsed_stop_everything(project, text):
    before = project.write(SETTINGS, text).files()
    assert "left untouched" in project.run("install", "claude").stderr
    assert project.files() == before


def test_an_import_is_added_unless_there_is_a_live_one(project):
    project.write("CLAUDE.md", f"See @./{GUIDE} first.\n").ok("install", "claude")
    assert project.read("CLAUDE.md").count(GUIDE) == 1
    project.write("CLAUDE.md", f"```\n@{GUIDE}\n```\n").ok("install", "claude")
    assert project.read("CLAUDE.md").count(GUIDE) == 2


@posix_only
def test_linked_files(project):
    project.write("AGENTS.md", "# Rules\n").add("CLAUDE.md -> AGENTS.md")
    project.add(".github/copilot-instructions.md -> ../AGENTS.md")
    project.ok("install", "claude")
    project.ok("install", "agents")
    assert (project / "CLAUDE.md").is_symlink()
    assert project.read("AGENTS.md").count(": start -->") == 2
    (project / "CLAUDE.md").unlink()
    project.add("../private", "CLAUDE.md -> ../private")
    assert "leaves the project" in project.run("install", "claude").stderr


@posix_only
def test_the_claude_hook_follows_the_agent(project):
    project.ok("install", "claude")
    (group,) = json.loads(project.read(SETTINGS))["hooks"]["PostToolUse"]
    line = ["/bin/sh", "-c", group["hooks"][0]["command"]]
    env = {"PATH": "/usr/bin:/bin", "CLAUDE_PROJECT_DIR": str(project.path)}

    def status(place):
        payload = {"tool_input": {"cwd": "/"}, "cwd": str(project.sub(place).path)}
        statuses = {
            project.call(*line, env=env, input=json.dumps(payload, sort_keys=order)).returncode
            for order in (True, False)
        }
        return statuses.pop() if len(statuses) == 1 else statuses

    project.git("worktree", "add", ".claude/worktrees/é")
    project.sub("nested").guide("- ... # fine")
    places = [".", "src", "nested", "../elsewhere", ".claude/worktrees/é/src"]
    assert list(map(status, places)) == [0, 0, 0, 0, 0]
    (project / ".claude/worktrees/é/src/a").rename(project / "moved")
    assert list(map(status, places)) == [0, 0, 0, 0, 2]
    (project / "src/a").rename(project / ".claude/worktrees/é/src/a")
    assert list(map(status, places)) == [2, 2, 2, 2, 0]

    never_written, held_open = os.pipe()
    assert project.call(*line, env=env, stdin=never_written).returncode == 2
    os.close(held_open)


def test_the_workflow_needs_a_source_and_spares_a_strangers_file(project):
    assert "--from" in project.run("install", "github").stderr
    assert "plain text" in project.run("install", "github", "--from", "${{ secrets.X }}").stderr
    project.write(".github/workflows/navguide.yml", "name: theirs\n")
    assert "--force" in project.run("install", "github", "--from", "x").stderr
