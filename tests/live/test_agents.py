"""Real agents run the installed hooks and the MCP entry, against a scripted model.

`package.json` here pins the agents. `.ci/run` installs them, and names their `node_modules` in
NAVGUIDE_TEST_AGENTS.
"""

import json
import os
import shutil
import sys
from types import SimpleNamespace

import pytest

from tests.live.conversation import SETUPS, offers_server
from tests.support import CHECKOUT, NAVGUIDE, Folder, linux_only

pytestmark = [pytest.mark.outside, linux_only]
COMMIT = "git -c user.name=Test -c user.email=test@example.invalid commit --no-verify -qam Change"


@pytest.fixture
def project(repo):
    """Navguide is only in the project's own environment, and not on the agent's PATH."""
    repo.add("src/db.py", f".venv/bin/navguide -> {NAVGUIDE}").write(".gitignore", ".venv\n")
    repo.write("src/main.py", "def load_all(): ...\n")
    return repo.write("AGENTS.md", "SQL is in `src/db.py`. Call `load_all()`.\n").commit()


def converse(project, agent, *commands, place=".", waits_for_server=False):
    programs = project.sub("../bin").add(f"node -> {shutil.which('node')}")
    parameters = {
        "agent": agent,
        "modules": os.environ["NAVGUIDE_TEST_AGENTS"],
        "top": str(project.path),
        "place": str((project / place).resolve()),
        "home": str(project.sub("../home").path.resolve()),
        "path": f"{programs.path}:/usr/bin:/bin",
        "commands": commands,
        "waits_for_server": waits_for_server,
    }
    # The namespace of processes ends every program that the agent left running.
    isolated = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]
    done = Folder(CHECKOUT).call(
        *isolated, sys.executable, "-m", "tests.live.conversation", json.dumps(parameters)
    )
    assert done.returncode == 0, done.stderr
    result = SimpleNamespace(**json.loads(done.stdout))
    assert result.status == 0, result.output
    return result


@pytest.mark.parametrize("agent", SETUPS)
def test_faults_reach_the_model_the_server_starts_and_the_agent_stops(project, agent):
    project.add(".claude/").write("GEMINI.md", "Be brief.\n")
    project.write(".github/copilot-instructions.md", "Be kind.\n")
    for target in ("all", "agents"):
        project.ok("install", target)
    project.git("add", "-A")
    project.git("commit", "--no-verify", "-m", "Hooks")
    # The first command commits its fault, which only the start event keeps in sight.
    commands = f"git mv src/db.py src/store.py && {COMMIT}", "echo pass > src/main.py"
    result = converse(project, agent, *commands, waits_for_server=True)
    first, second, *_, last = map(json.dumps, result.requests)
    assert first.count("Finding your way") == 1
    assert "`src/db.py` became `src/store.py`" in second
    # A warning keeps the agent working once. The agent does not mend it, and is then let go.
    assert (result.attempts_to_stop, "[missing-symbol]" in last) == (2, True)
    assert offers_server(result.requests[-1])


@pytest.mark.parametrize("agent", ["claude", "codex", "copilot"])  # Gemini reads no settings there.
def test_the_server_starts_in_a_subdirectory(project, agent):
    for target in (agent, "mcp"):
        project.ok("install", target)
    result = converse(project, agent, place="src", waits_for_server=True)
    assert offers_server(result.requests[-1])


@pytest.mark.parametrize("agent", SETUPS)
def test_a_missing_navguide_does_no_harm(project, agent):
    """This is the worst case: like uv, the launcher exits 2, which to an agent means "block"."""
    project.ok("install", agent, "--command", "uv run navguide")
    shutil.rmtree(project / ".venv")
    project.write("../bin/uv", '#!/bin/sh\necho "error: cannot start $2" >&2\nexit 2\n')
    (project / "../bin/uv").chmod(0o755)
    result = converse(project, agent, "echo $((6 * 7))-ran")
    assert (len(result.requests), result.attempts_to_stop) == (2, 1)
    assert "42-ran" in json.dumps(result.requests[-1])
