"""What Windows and macOS do differently, on whichever system can show it."""

import gc
import os
import shutil
import sys
import threading
from pathlib import Path

import pytest

import navguide
from navguide.core.paths import within
from navguide.repo.ignore import Rules
from tests.support import GUIDE, linux_only


def clone(repo, setting):
    repo.commit().git("clone", "-c", setting, ".", "../clone")
    return repo.sub("../clone")


def link(repo, name, target):
    """Commits a link, also where the system can make none."""
    repo.git("config", "core.symlinks", "false")
    repo.write(name, target).git("add", name)
    blob = repo.git("hash-object", name).strip()
    repo.git("update-index", "--cacheinfo", f"120000,{blob},{name}")


def test_a_pipe_gets_utf8(folder):
    assert "'日本語.py'" in folder.guide("- 日本語.py").run("verify").stderr


def test_a_link_that_was_checked_out_as_a_file(repo):
    repo.add("real/a.py").guide("- alias/", "  - a.py", "- alias/a.py")
    link(repo.write("AGENTS.md", "See `alias/a.py`, in `alias/`.\n"), "alias", "real")
    link(repo, "CLAUDE.md", "AGENTS.md")
    flat = clone(repo, "core.symlinks=false")
    for command in ("verify", "fix", "fmt", "lint --fix --strict"):
        flat.ok(*command.split())
    assert flat.git("status", "--short") == ""
    flat.ok("install", "claude")
    assert flat.read("CLAUDE.md") == "AGENTS.md"
    assert flat.guide("- real/a.py/").faults("verify") == ["2:not-a-directory"]


def test_generated_files_that_were_checked_out_with_crlf(repo):
    repo.write("docs/a.md", "# A\n\nAbout a.\n").write("m.py", "def f():\n    pass\n")
    site = ("site", "build", "docs", "--url", "https://a.test", "-o", "out", "--nginx", "n.conf")
    writers = [site, ("install", "claude"), ("cards", "generate")]
    for line in (*writers, ("map", "build")):
        repo.ok(*line)
    crlf = clone(repo, "core.autocrlf=true")
    for line in writers:
        crlf.ok(*line, "--check")
    crlf.ok("map", "validate")


def test_a_file_that_another_program_has_open_is_repaired(repo):
    repo.add("a.py").guide("- a.py").commit().move("a.py", "b.py")
    with open(repo / GUIDE):
        repo.ok("fix")
    assert "- b.py" in repo.read()
    assert set(repo.files()) == {GUIDE, "b.py"}


def test_a_program_named_git_in_the_project_is_not_run(repo):
    repo.add("a").guide("- a").commit()
    shutil.copy(sys.executable, repo / ("git.exe" if os.name == "nt" else "git"))
    repo.ok("verify", "--staged", env={"PATH": os.pathsep.join([".", os.environ["PATH"]])})


def test_git_may_name_an_ignored_file_with_composed_accents():
    assert Rules(git_ignores=frozenset({"caf\u00e9"})).skips("cafe\u0301", "cafe\u0301", "file")


@pytest.mark.parametrize("is_same", [True, False])
def test_a_root_in_other_letter_case(folder, is_same):
    folder.add("top/a")
    if not (folder / "TOP").exists():
        folder.add("TOP -> top" if is_same else "TOP/a")
    elif not is_same:
        pytest.skip("this disk ignores case")
    assert within(str(folder / "top"), str(folder / "TOP/a")) == ("a" if is_same else None)


@linux_only
def test_the_library_leaves_no_git_running(repo):
    def children():
        return set(
            Path(f"/proc/self/task/{threading.get_native_id()}/children").read_text().split()
        )

    before = children()
    repo.add("a.py").guide("- a.py").write("CLAUDE.md", "```\n├── a.py\n└── b/\n```\n")
    repo.add("b/c.py").commit().move("a.py", "z.py").commit()
    gc.disable()
    try:
        assert "z.py" in navguide.fix(repo.read(), navguide.DiskSnapshot(repo.path)).after
        assert navguide.lint(repo.path, since="HEAD~")[0].diagnostics
        assert navguide.scan(repo.path)[0].diagnostics
        assert children() <= before
    finally:
        gc.enable()
