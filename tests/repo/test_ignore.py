import shutil
import tempfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import navguide
from navguide.repo.git import Git
from navguide.repo.gitignore import covers
from navguide.repo.ignore import IgnoredPaths, Rules
from navguide.repo.walk import walk
from tests.support import Folder, posix_only


def listed(folder):
    entries = walk(navguide.DiskSnapshot(folder.path), Rules(), [])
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


def test_an_inner_repository_is_left_out_and_a_submodule_has_its_own_rules(repo):
    inner = repo.write(".gitignore", "*.a\n").sub("inner").write(".gitignore", "*.b\n")
    inner.add("x.a", "x.b").git("init")
    assert listed(repo) == [".gitignore"]
    repo.write(".gitmodules", '[submodule "inner"]\n\tpath = inner\n')
    assert listed(repo) == [".gitignore", ".gitmodules", "inner/.gitignore", "inner/x.a"]


@pytest.mark.parametrize("place", ["build", "build/deep"])
def test_a_root_that_is_itself_ignored_is_listed(repo, place):
    root = repo.write(".gitignore", "build/\n").sub(place).add("a")
    assert listed(root) == ["a"]


PIECES = [
    *("a", "b", "1", ".py", "é", "*", "*", "**", "***", "?", "/", "/", "/**/", " ", "\t", "\\ "),
    *("[ab]", "[!x]", "[^a]", "[a-c]", "[[:digit:]]", "[![:alpha:]]", "[]a]", "[", "]"),
    *("[a\\]]", "[a-]", "[b-a]", "[*-1]", "[/a]", "[[a]", "[a&&b]", "[[:punct:]1]", "[[:no:]]"),
    *("\\", "\\*", "\\a", "\\/", "!", "#", "{a,b}", ".", "à"),
]
patterns = st.builds(
    lambda sign, pieces: sign + "".join(pieces),
    st.sampled_from(["", "", "!"]),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=4),
)
NAMES = ["a.py", "1", "ab", "é", "a\t", "a ", "*", "[", ".b", "#", "!a", "{a,b}", "à", "]", "-"]
FILES = [home + name for home in ("", "a/", "a/b/", "b/a/1.py/", "b\n/") for name in NAMES]


@posix_only
@settings(max_examples=250)
@example(["*", "!*/", "!*.py"], [])
@example(["a/**/"], [])
@example(["[[:digit:]]", "a\t"], [])
@example(["a[!x]b", "a[+-9]b"], [])
@example(["à", "/**/1"], ["**", "![\\]-]"])
@example(["b/**", "!b/a", "!b/a/*/"], ["/*", "![!a-z]"])
@given(st.lists(patterns, min_size=1, max_size=4), st.lists(patterns, max_size=2))
def test_without_git_patterns_mean_what_they_do_to_git(top, inner):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(scratch).sub("project").add(*FILES)
        folder.write(".gitignore", "\n".join(top)).write("a/.gitignore", "\n".join(inner))
        kept = set(listed(folder))
        folder.git("init", "--template=")
        asked = "".join(f"./{path}\0" for path in FILES)
        ignored = folder.call("git", "check-ignore", "-z", "--stdin", input=asked).stdout
        assert set(FILES) - kept == {path[2:] for path in ignored.split("\0")[:-1]}


@posix_only
@pytest.mark.parametrize(
    "name",
    [
        "alnum",
        "alpha",
        "blank",
        "cntrl",
        "digit",
        "graph",
        "lower",
        "print",
        "punct",
        "space",
        "upper",
        "xdigit",
    ],
)
def test_a_posix_class_holds_the_same_bytes_as_gits(repo, name):
    line = f"a[[:{name}:]]"
    paths = [f"a{chr(code)}" for code in range(1, 128) if chr(code) != "/"]
    repo.write(".gitignore", line)
    ignored = Git(str(repo.path)).run(
        "check-ignore", "-z", "--stdin", stdin="\0".join(paths).encode()
    )
    assert [path for path in paths if covers([line], path)] == ignored.decode().split("\0")[:-1]


@posix_only
@pytest.mark.parametrize("has_git", [True, False])
def test_whether_an_absent_path_would_be_ignored(repo, monkeypatch, has_git):
    repo.write(".gitignore", "*.o\n!keep.o\nout/\nlogs/*\n").write("../global", "*.swp\n")
    repo.add("src/", "link -> src").git("config", "core.excludesFile", repo / "../global")
    if not has_git:
        monkeypatch.setenv("PATH", "")
    ignored = IgnoredPaths(navguide.DiskSnapshot(repo.path))
    paths = ["link/a.o", "src/a.o", "src/a.c", "out", "out/a/b", "logs", ":(top)a", "a.swp"]
    expected = ["link/a.o", "src/a.o", "out", "out/a/b", "logs", *["a.swp"] * has_git]
    assert [path for path in paths if ignored.covers(path)] == expected


def test_an_allow_list_hides_no_stale_path(repo):
    repo.write(".gitignore", "*\n!*/\n!*.py\n").add("src/a.py")
    ignored = IgnoredPaths(navguide.DiskSnapshot(repo.path))
    assert not ignored.covers("src/gone.py")
    assert not ignored.covers("src/gone", is_directory=True)
    assert ignored.covers("src/gone.txt")
