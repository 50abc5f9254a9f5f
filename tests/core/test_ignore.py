import shutil

import pytest

import navguide
from navguide.core.ignore import Rules
from navguide.core.walk import walk


def listed(folder):
    entries = walk(navguide.DiskSnapshot(folder.path), Rules())
    return sorted(entry.path for entry in entries if entry.kind != "directory")


def by_git(folder):
    return sorted(folder.git("ls-files", "-zco", "--exclude-standard").split("\0")[:-1])


@pytest.fixture
def checkout(repo):
    repo.write(
        ".gitignore", "\ufeff*.log\r\n!keep.log\r\nbuild\n/top\nx/**\n!x/keep\n[z-a]\nend\\\n"
    )
    repo.write("sub/.gitignore", "!b.log\n/local\ncache/\n")
    repo.write(".git/info/exclude", "secret\n")
    repo.add("a.log", "keep.log", "build/keep.log", "top", "x/a", "x/keep", "secret", "é.txt")
    repo.add("sub/a.log", "sub/b.log", "sub/top", "sub/local", "sub/in/local", "sub/in/cache")
    return repo.add("sub/cache/c", "sub/secret", "logs/only.log")


@pytest.mark.parametrize("place", [".", "sub", "sub/in"])
@pytest.mark.parametrize("has_git", [True, False])
def test_the_same_files_as_git(checkout, monkeypatch, place, has_git):
    expected = by_git(checkout.sub(place))
    if not has_git:
        monkeypatch.setenv("PATH", "")
    assert listed(checkout.sub(place)) == expected


def test_ignore_files_count_outside_a_repository(checkout):
    expected = sorted([*by_git(checkout), "secret", "sub/secret"])
    shutil.rmtree(checkout / ".git")
    assert listed(checkout) == expected


def test_tracked_files_and_global_rules(checkout):
    checkout.git("add", "--force", "build/keep.log")
    checkout.add("build/other", "notes.swp").write("../global", "*.swp\n")
    checkout.git("config", "core.excludesFile", checkout / "../global")
    assert listed(checkout) == by_git(checkout)
    assert "build/keep.log" in listed(checkout)


def test_a_directory_that_only_holds_ignored_files_is_not_ignored(checkout):
    assert "- logs/\n- sub/" in navguide.dump(navguide.DiskSnapshot(checkout.path)).text


def test_an_inner_repository_has_its_own_rules(repo):
    inner = repo.write(".gitignore", "*.a\n").sub("inner").write(".gitignore", "*.b\n")
    inner.add("x.a", "x.b").git("init")
    assert listed(repo) == [".gitignore", "inner/.gitignore", "inner/x.a"]


@pytest.mark.parametrize("place", ["build", "build/deep"])
def test_a_root_that_is_itself_ignored_is_listed(repo, place):
    root = repo.write(".gitignore", "build/\n").sub(place).add("a")
    assert listed(root) == ["a"]
