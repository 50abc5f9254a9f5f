"""The package as others get it. These tests reach a package registry."""

import json
import os
import re
import shutil
import sys

import pytest
import yaml

from tests.support import CHECKOUT, ON_PATH, Folder

pytestmark = pytest.mark.outside


@pytest.fixture
def origin(tmp_path):
    """A repository with this checkout's present files."""
    copy = Folder(tmp_path / "origin")
    for name in Folder(CHECKOUT).git("ls-files", "-zco", "--exclude-standard").split("\0"):
        if (CHECKOUT / name).is_file():
            copy.write(name, (CHECKOUT / name).read_bytes())
    copy.git("init")
    return copy.commit()


@pytest.fixture
def stale(repo):
    return repo.add("a").guide("- a", "- gone").commit()


def installed(folder, source):
    assert folder.call(sys.executable, "-m", "venv", "../venv").returncode == 0
    done = folder.call(folder / "../venv/bin/pip", "install", source)
    assert done.returncode == 0, done.stderr
    return folder / "../venv/bin"


def test_the_wheel_built_from_the_sdist(origin, stale):
    assert origin.call(sys.executable, "-m", "build").returncode == 0
    programs = installed(stale, *origin.path.glob("dist/*.whl"))
    shutil.rmtree(origin.path)
    for name in ("navguide", "agentic-navigation-guide"):
        assert "[missing-path]" in stale.call(programs / name, "verify").stderr
    assert "How to repair it" in stale.call(programs / "navguide", "explain", "LNV001").stdout
    probe = "import navguide; print(navguide.grammar_text('guide.peg'))"
    assert "choice_list =" in stale.call(programs / "python", "-c", probe).stdout
    (package,) = programs.glob("../lib/*/site-packages/navguide")
    assert (package / "py.typed").is_file()
    probe = "import navguide; print(navguide.grammar_text('guide.tmLanguage.json'))"
    assert json.loads(stale.call(programs / "python", "-c", probe).stdout)["scopeName"]
    grammars = Folder(package / "grammar").files()
    assert "guide.schema.json" in grammars
    assert [name for name in grammars if "/" in name] == ["editors/vscode/guide.tmLanguage.json"]


def test_only_a_git_server_becomes_the_workflows_source(origin, stale):
    url = f"git+{origin.path.as_uri()}"
    program = installed(stale, url) / "navguide"
    assert "[missing-path]" in stale.call(program, "verify").stderr
    assert "pass --from" in stale.call(program, "install", "github").stderr
    # This is what pip records if the same commit comes from a server.
    (record,) = program.parent.glob("../lib/*/site-packages/agentic_*/direct_url.json")
    record.write_text(record.read_text().replace(origin.path.as_uri(), "https://a.invalid/b"))
    assert stale.call(program, "install", "github").returncode == 0
    commit = origin.git("rev-parse", "HEAD").strip()
    source = f"agentic-navigation-guide[all] @ git+https://a.invalid/b@{commit}"
    assert json.dumps(source) in stale.read(".github/workflows/navguide.yml")
    lint = stale.call("actionlint")
    assert (lint.returncode, lint.stdout) == (0, "")


def test_pre_commit_stops_a_deletion(origin, repo):
    repo.add("a").guide("- a").commit().git("rm", "a")
    done = repo.call(sys.executable, "-m", "pre_commit", "try-repo", origin.path)
    assert done.stdout.count("Failed") == 2
    assert (done.returncode, "[missing-path]" in done.stdout) == (1, True), done.stdout


def test_the_actions_steps(origin, stale):
    for module in ("venv.py", "pip.py"):  # The checkout's files must not stand in for Python's.
        stale.write(module, "raise SystemExit(3)\n")
    action = yaml.safe_load(origin.read("action.yml"))
    env = {"RUNNER_TEMP": str(stale / ".."), "GITHUB_ACTION_PATH": str(origin.path)}
    env |= {"PYTHON": sys.executable, "RECURSIVE": "true", "PATH": os.environ["PATH"]}
    scripts = [step["run"] for step in action["runs"]["steps"] if "run" in step]
    install, verify = (stale.call("bash", "-eo", "pipefail", "-c", s, env=env) for s in scripts)
    assert (install.returncode, verify.returncode) == (0, 1)
    assert "::error file=AGENTIC_NAVIGATION_GUIDE.md,line=3" in verify.stderr


def test_the_action_and_the_workflow_report_what_a_pull_request_breaks(origin, repo):
    repo.add("a/old.py", "a/new.py", "a/z.py").write("CLAUDE.md", "`a/old.py`\n`a/new.py`").commit()
    repo.remove("a/old.py").commit().git("switch", "-c", "change")
    repo.remove("a/new.py").commit().ok("install", "github", "--from", "x")
    workflow = yaml.safe_load(repo.read(".github/workflows/navguide.yml"))["jobs"]["lint"]["steps"]
    action = yaml.safe_load(origin.read("action.yml"))["runs"]["steps"]
    env = {"RUNNER_TEMP": str(repo / ".."), "GITHUB_ACTION_PATH": str(origin.path), **ON_PATH}
    env |= {"PYTHON": sys.executable, "LINT": "true", "GITHUB_BASE_REF": "main"}
    for name, depth, steps in (
        ("action", ["--depth=1"], action[1:]),
        ("workflow", [], workflow[-1:]),
    ):
        repo.git("clone", *depth, repo.path.as_uri(), f"../{name}")
        *_, done = (
            repo.sub(f"../{name}").call("bash", "-eo", "pipefail", "-c", e["run"], env=env)
            for e in steps
        )
        assert (done.returncode, re.findall(r"::error file=CLAUDE.md,line=(\d)", done.stderr)) == (
            1,
            ["2"],
        )
