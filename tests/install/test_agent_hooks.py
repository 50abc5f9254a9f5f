"""Each agent's installed hook, given the payloads that its documentation describes."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from navguide.agents.table import BY_NAME
from tests.support import ON_PATH, posix_only

pytestmark = posix_only
CLAUDE = {"session_id": "s", "transcript_path": "/t.jsonl", "permission_mode": "default"}
PAYLOADS = {
    "claude": CLAUDE | {"tool_name": "Bash", "tool_input": {"command": "mv"}, "tool_response": {}},
    "codex": {"session_id": "s", "turn_id": "t", "tool_name": "apply_patch", "tool_input": {}},
    "cursor": {
        "conversation_id": "s",
        "cursor_version": "2",
        "tool_name": "Shell",
        "loop_count": 0,
    },
    "gemini": {"session_id": "s", "timestamp": "2026-01-01T00:00:00Z", "tool_name": "replace"},
    "copilot": {"sessionId": "s", "timestamp": 1767225600000, "toolName": "bash", "toolArgs": "{}"},
}


def context(event):
    return lambda text: {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}


def blocked(text):
    return {"decision": "block", "reason": text}


PROTOCOLS = {
    "claude": ("PostToolUse", context("PostToolUse"), "Stop", blocked),
    "codex": ("PostToolUse", context("PostToolUse"), "Stop", blocked),
    "cursor": (
        "postToolUse",
        lambda t: {"additional_context": t},
        "stop",
        lambda t: {"followup_message": t},
    ),
    "gemini": ("AfterTool", context("AfterTool"), "AfterAgent", blocked),
    "copilot": ("postToolUse", lambda t: {"additionalContext": t}, "agentStop", blocked),
}
RENAMED = (
    "Documents that agents rely on are now wrong:\n"
    "AGENTS.md:2:2: `src/a.py` became `src/c.py` in the working tree [missing-path]\n"
    "Run `navguide lint --fix`."
)


@pytest.fixture
def project(repo):
    repo.add("src/a.py").write("src/b.py", "def load_all(): ...")
    return repo.write("AGENTS.md", "[old](fault.md)\n`src/a.py`\n`load_all()`\n").commit()


def fire(project, agent, event, *, runner=None, env=ON_PATH, **more):
    """`runner` is the agent that runs the hook, if that is another."""
    (entry,) = json.loads(project.read(BY_NAME[agent].hooks_file))["hooks"][event]
    hook = entry.get("hooks", [entry])[0]
    place = (
        {"workspace_roots": [str(project.path)]}
        if "cursor" in (agent, runner)
        else {"cwd": str(project.path)}
    )
    payload = json.dumps(PAYLOADS[runner or agent] | place | more)
    done = project.call(
        "/bin/sh", "-c", hook.get("command") or hook["bash"], input=payload, env=env
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout) if done.stdout else done.stderr or None


@pytest.mark.parametrize("agent", PROTOCOLS)
def test_errors_come_at_once_warnings_at_the_end_and_each_once(project, agent):
    step, says, stop, keeps = PROTOCOLS[agent]
    project.ok("install", agent)
    assert fire(project, agent, step) is None
    project.write("src/b.py", "")
    assert fire(project, agent, step) is None
    (project / "src/a.py").rename(project / "src/c.py")
    assert fire(project, agent, step) == says(RENAMED)
    assert fire(project, agent, step) is None
    assert fire(project, agent, stop, stop_hook_active=True, loop_count=1) is None
    answer = fire(project, agent, stop)
    text = answer.get("reason") or answer["followup_message"]
    assert (answer, "load_all" in text, "src/a.py" in text) == (keeps(text), True, False)
    assert fire(project, agent, stop) is None


def test_the_full_check_says_what_the_shortcut_does(project):
    project.ok("install", "claude")
    (project / "src/a.py").rename(project / "src/c.py")
    assert fire(project, "claude", "PostToolUseFailure") == context("PostToolUseFailure")(RENAMED)


@pytest.mark.parametrize("agent", ["cursor", "copilot"])
def test_an_agent_that_also_runs_claude_s_hooks_hears_once(project, agent):
    step, says, *_ = PROTOCOLS[agent]
    for each in ("claude", agent):
        project.ok("install", each)
    (project / "src/a.py").rename(project / "src/c.py")
    with ThreadPoolExecutor() as pool:
        calls = [("claude", "PostToolUse"), (agent, step)]
        answers = list(pool.map(lambda each: fire(project, *each, runner=agent), calls))
    assert [each for each in answers if each] == [says(RENAMED)]


def test_a_fault_cannot_be_committed_out_of_sight_and_is_news_if_it_returns(project):
    project.ok("install", "claude")
    assert fire(project, "claude", "PostToolUse") is None
    project.remove("src/a.py").commit()
    assert "was removed" in str(fire(project, "claude", "PostToolUse"))
    project.add("src/a.py")
    assert fire(project, "claude", "PostToolUse") is None
    (project / "src/a.py").unlink()
    assert "was removed" in str(fire(project, "claude", "PostToolUse"))


def test_a_new_document_and_a_guide_s_old_error_are_told(project):
    project.guide("- gone.py").commit().ok("install", "codex")
    assert "gone.py" in str(fire(project, "codex", "PostToolUse"))
    project.write("src/README.md", "[a](nowhere.md)")
    assert "nowhere.md" in str(fire(project, "codex", "PostToolUse"))


@pytest.mark.parametrize(
    "payload", ["", "[", "[]", '{"cwd": 1, "a": "\\x"}', '{"cwd": "\\u0000"}', "[" * 9999]
)
def test_a_bad_payload_is_no_payload(project, payload):
    assert project.ok("hook", "claude", "step", input=payload) == ""
