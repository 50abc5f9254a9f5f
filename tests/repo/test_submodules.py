"""`.gitmodules` means what it means to git."""

import pytest

import navguide
from navguide.repo.repository import Repository

GITMODULES = """\ufeff# path = commented
[submodule "one"]\r
\tPath = lib/one/ ; The first.\r
    url = ../one
[submodule "two"]
\tpath = "lib/two 2"
[other]
\tpath = unrelated
[include]
\tpath = more
"""
PATHS = ["lib/one", "lib/two 2", "commented", "unrelated", "more", "included"]


def in_submodules(snapshot):
    repository = Repository(snapshot)
    return [path for path in PATHS if repository.is_in_submodule(f"{path}/a.c")]


def test_the_disk_the_index_and_a_commit_each_have_their_own(repo):
    repo.write("more", '[submodule "x"]\npath = included\n')
    repo.write(".gitmodules", GITMODULES).commit()
    repo.write(".gitmodules", '[submodule "x"] path = lib/\\\none\n').git("add", "-A")
    repo.write(".gitmodules", '[submodule.x]\npath = "mo"re\n')
    assert in_submodules(navguide.GitSnapshot(repo.path, "HEAD")) == ["lib/one", "lib/two 2"]
    assert in_submodules(navguide.GitSnapshot(repo.path)) == ["lib/one"]
    assert in_submodules(navguide.DiskSnapshot(repo.path)) == ["more"]


@pytest.mark.parametrize("variables", [{}, {"PATH": ""}], ids=["with git", "without git"])
@pytest.mark.parametrize("layout", ["{}", "<<<<<<< ours\n{}=======\n>>>>>>> theirs\n"])
def test_a_download_raises_no_alarm_for_its_empty_submodules(folder, variables, layout):
    folder.write(".gitmodules", layout.format(GITMODULES)).add("lib/one/", "lib/two 2/", "more/")
    folder.guide("- lib/one/a.c", "- lib/two 2/a.c", "- more/a.c")
    assert folder.faults("verify", env=variables) == ["4:missing-path"]


def test_git_is_asked_once_and_only_if_there_is_a_file(repo):
    trace = repo / "../trace"
    trace.touch()
    repo.add("lib/one/").guide("- lib/one/a.c")
    assert repo.faults("verify", env={"GIT_TRACE": str(trace)}) == ["2:missing-path"]
    assert "config --file" not in trace.read_text()
    repo.write(".gitmodules", GITMODULES).ok("verify", env={"GIT_TRACE": str(trace)})
    assert trace.read_text().count("config --file") == 1
