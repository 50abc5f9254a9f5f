import os

import pytest

from tests.support import GUIDE, block, linux_only, posix_only


def test_options(folder):
    folder.add("a/b/c", "a/x.o", ".hg/x").write(".gitignore", "*.o\n")
    assert folder.ok("dump", "-d1", "-i4", "-e", ".*", "--omit-xml-wrapper") == "- a/\n    - b/\n"
    assert "x.o" in folder.ok("dump", "--no-ignore")
    assert ".hg/" in folder.ok("dump", "--include-vcs-directories")
    env = {"AGENTIC_NAVIGATION_GUIDE_ROOT": "a/b"}
    assert folder.json("dump", env=env) == {"diagnostics": [], "guide": block("- c")}


@posix_only
def test_nothing_is_replaced_without_force(folder):
    folder.add("a", "dead -> gone").ok("init", "-o", GUIDE)
    assert folder.read() == block("- a")
    for name in (GUIDE, "dead"):
        assert "already exists" in folder.run("dump", "-o", name).stderr
    folder.ok("init", "-o", GUIDE, "--force")
    assert folder.read() == block(f"- {GUIDE}", "- a")


@linux_only
def test_a_full_disk_loses_nothing(folder):
    import resource

    before = folder.add("a").guide("- old").files()
    done = folder.run(
        *("init", "-o", GUIDE, "--force"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, folder.files()) == (1, before)
    with open("/dev/full", "w") as full:
        done = folder.run("dump", stdout=full)
    assert done.stderr == "navguide: standard output: no space left on device\n"


@posix_only
@pytest.mark.parametrize("argument", ["dump", "--help", "--version"])
def test_a_closed_pipe_is_silent(folder, argument):
    reader, writer = os.pipe()
    os.close(reader)
    done = folder.run(argument, stdout=writer)
    assert (done.returncode, done.stderr) == (0, "")
