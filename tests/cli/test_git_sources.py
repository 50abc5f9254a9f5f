from tests.support import GUIDE, posix_only


def test_a_path_that_was_never_added(repo):
    repo.add("é/a", "target/x", "new", "meant").guide("- é/a", "- target/", "- new", "- meant")
    assert "although it is on disk" in repo.run("verify", "--staged").stderr
    repo.git("add", GUIDE, "é")
    repo.git("add", "--intent-to-add", "meant")
    found = repo.sub("é").json("verify", "--staged")["diagnostics"]
    assert [each["path"] for each in found] == ["target", "new", "meant"]
    assert all("although it is on disk" in each["message"] for each in found)
    assert repo.ok("verify", "--pre-commit-hook") == ""


def test_the_guide_comes_from_git_too(repo):
    repo.add("a").guide("- a").commit().guide("- b").commit()
    (repo / GUIDE).unlink()
    assert repo.faults("verify", "--staged") == ["2:missing-path"]
    assert repo.faults("verify", "--rev", "HEAD") == ["2:missing-path"]
    assert repo.ok("verify", "--rev", "HEAD~") == ""
    assert "no commit '--all'" in repo.run("verify", "--rev=--all").stderr


@posix_only
def test_links(repo):
    repo.add("v/a", "in -> v", "out -> ..", "dangling -> unadded").sub("docs").guide(
        "- in/a", "- out/", "  - x", "- dangling"
    )
    repo.add(f"{GUIDE} -> docs/{GUIDE}").commit().add("unadded")
    assert repo.faults("verify", "--staged") == ["4:outside-root", "5:missing-path"]


def test_submodules_are_not_judged(repo):
    repo.guide("- lib/", "  - any", "  - ...", "- lib/deep/er", "- lib").commit()
    commit = repo.git("rev-parse", "HEAD").strip()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{commit},lib")
    assert repo.faults("verify", "--staged") == ["6:not-a-file"]


def test_an_empty_directory_needs_a_commented_placeholder(repo):
    lines = ["- a/", "  - b/", "    - ... # later", "- c/", "- d/", "  - ... # x", "  - e"]
    repo.guide(*lines, "- f/", "  - ...").commit()
    assert repo.faults("verify", "--staged") == [f"{line}:missing-path" for line in (5, 6, 9)]


def test_recursive_in_a_worktree(repo):
    repo.sub("a").add("own").guide("- own", "- new")
    repo.sub("b").guide("- gone")
    repo.commit().git("worktree", "add", "../tree")
    inside = repo.sub("../tree/a").add("new")
    assert inside.faults("verify", "--recursive", "--staged") == ["3:missing-path"]
    inside.git("add", "new")
    assert inside.faults("verify", "--recursive", "--staged") == []
    assert inside.faults("verify", "--recursive", "--rev", "HEAD", "-r", "..") == [
        "3:missing-path",
        "2:missing-path",
    ]


def test_a_conflict_in_the_guide(repo):
    repo.guide("- a").commit().git("branch", "side")
    repo.guide("- b").commit().git("switch", "side")
    repo.guide("- c").commit().call("git", "merge", "main")
    assert "merge conflict" in repo.run("verify", "--staged").stderr
