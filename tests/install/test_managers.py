import json
import os

import pytest

from tests.support import GUIDE, ON_PATH, Folder, posix_only

pytestmark = posix_only
THEIRS = "touch ran"
PRE_COMMIT = f"""# Ours
repos:
  - repo: local # Here
    hooks:
      - {{ id: t, name: t, entry: {THEIRS}, language: system, always_run: true }}
"""
PREK = f"""[[repos]]
repo = "local"
hooks = [{{id = "t", name = "t", entry = "{THEIRS}", language = "system", always_run = true}}]
"""
MANAGERS = {
    "husky": (".husky/pre-commit", f"{THEIRS}\n", ["husky"]),
    "lefthook": (
        "lefthook.yml",
        f"pre-commit:\n  commands:\n    t:\n      run: {THEIRS} # Slow\n",
        ["lefthook", "install"],
    ),
    "lefthook jobs": (
        ".lefthook.yml",
        f"pre-commit:\n  jobs:\n  - run: {THEIRS}",
        ["lefthook", "install"],
    ),
    "lefthook toml": (
        "lefthook.toml",
        f'[pre-commit.commands.t]\nrun = "{THEIRS}"\n',
        ["lefthook", "install"],
    ),
    "lefthook json": (
        "lefthook.json",
        json.dumps({"pre-commit": {"commands": {"t": {"run": THEIRS}}}}),
        ["lefthook", "install"],
    ),
    "pre-commit": (".pre-commit-config.yaml", PRE_COMMIT, ["pre-commit", "install"]),
    "prek": ("prek.toml", PREK, ["prek", "install"]),
    "simple": (
        "package.json",
        json.dumps({"simple-git-hooks": {"pre-commit": THEIRS}}),
        ["simple-git-hooks"],
    ),
    "simple js": (
        ".simple-git-hooks.cjs",
        f"module.exports = {{ 'pre-commit': \"{THEIRS}\" }}\n",
        ["simple-git-hooks"],
    ),
}
SHAPES = [
    (".pre-commit-config.yaml", "repos: [] # None yet\n"),
    (
        ".pre-commit-config.yaml",
        "ci: {a: 1}\r\nrepos:\r\n\r\n# First\r\n-   repo: x\r\n    hooks: []",
    ),
    ("lefthook.yml", "# Only a comment\n"),
    ("lefthook.yml", "pre-push:\n  commands: {}"),
    ("lefthook.yml", "pre-commit:\n    parallel: true\n\n# Next\npre-push: {}\n"),
]


@pytest.mark.parametrize(("file", "text"), [*SHAPES, *(each[:2] for each in MANAGERS.values())])
def test_the_entry_comes_out_of_another_clone_without_a_trace(repo, file, text):
    repo.write(file, text).ok("install", "git")
    assert "hook git commit" in repo.read(file) and not (repo / ".git/hooks/pre-commit").exists()
    repo.ok("install", "git", "--check")
    repo.commit().git("clone", ".", "../second")
    repo.sub("../second").ok("install", "git", "--remove")
    assert repo.sub("../second").read(file) == text


@pytest.mark.parametrize("text", ["repos: [{repo: x}]", "repos: 1", "a: [", "- a"])
def test_settings_that_cannot_be_edited_are_left_alone(repo, text):
    assert (
        "left untouched" in repo.write(".pre-commit-config.yaml", text).run("install", "git").stderr
    )
    assert repo.read(".pre-commit-config.yaml") == text


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    home = Folder(tmp_path_factory.mktemp("tools"))
    packages = ["husky@9.1.7", "lefthook@2.3.3", "simple-git-hooks@2.14.0", "prettier@3.10.3"]
    done = home.call("npm", "install", "--prefix", ".", *packages, "markdownlint-cli@0.50.1")
    assert done.returncode == 0, done.stderr
    path = os.pathsep.join([str(home / "node_modules/.bin"), ON_PATH["PATH"]])
    return {"PATH": path, "PRE_COMMIT_HOME": str(home / "cache"), "PREK_HOME": str(home / "prek")}


@pytest.mark.outside
@pytest.mark.parametrize("manager", MANAGERS)
def test_the_real_manager_stops_a_stale_commit_in_a_second_clone(repo, tools, manager):
    file, text, activation = MANAGERS[manager]
    repo.add("src/a.py", "src/b.py").write("CLAUDE.md", "`src/a.py`").write("package.json", "{}")
    repo.write(file, text).write(".gitignore", "ran\n").commit()
    assert repo.call("env", *activation, env=tools).returncode == 0
    repo.ok("install", "git")
    assert repo.call("env", *activation, env=tools).returncode == 0
    repo.ok("install", "git", "--check")
    repo.git("add", "-A")
    assert repo.call("git", "commit", "-m", "Hooks", env=tools).returncode == 0
    assert (repo / "ran").exists()
    repo.git("clone", ".", "../second")
    for clone in (repo, repo.sub("../second")):
        assert clone.call("env", *activation, env=tools).returncode == 0
        done = clone.remove("src/a.py").call("git", "commit", "-m", "Stale", env=tools)
        assert done.returncode and "[missing-path]" in done.stdout + done.stderr, done


@pytest.mark.outside
@pytest.mark.parametrize("manager", ["lefthook", "pre-commit"])
def test_formatters_leave_what_we_write_true(repo, tools, manager):
    repo.write("src/__init__.py", '"""Does *things* to _x_, a_b and `c_`."""\n').add(
        "src/__tests__/a_"
    )
    for name in ("CLAUDE.md", "AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md"):
        repo.write(name, "# Rules\n")
    repo.write(*MANAGERS[manager][:2]).add(".cursor/", ".vscode/", ".github/workflows/")

    def prettier(*options):
        return repo.call("env", "prettier", *options, ".", env=tools)

    prettier("--write")
    repo.ok("init", "-o", GUIDE)
    install = ["install", "all", "--from", "git+https://example.invalid/navguide@1"]
    repo.ok("map", "build")
    repo.ok(*install)
    repo.ok("map", "build")
    done = prettier("--check")
    assert done.returncode == 0, done.stderr
    assert repo.call("env", "actionlint", env=tools).returncode == 0
    repo.call("env", "markdownlint", "--fix", "--dot", ".", env=tools)
    prettier(
        "--write", "--prose-wrap=always", "--print-width=40", "--single-quote", "--tab-width=4"
    )
    repo.ok(*install, "--check")
    repo.ok("lint")
