import re
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import navguide
from navguide.core.text import lines_with_ends
from tests.support import GUIDE, Folder, block, brief, memory


def fixed(snapshot, text, prune=False):
    revision = navguide.fix(text, snapshot, prune=prune)
    assert navguide.fix(revision.after, snapshot, prune=prune).after == revision.after
    lines = lines_with_ends(text)
    for edit in reversed(revision.edits):
        lines[edit.line - 1 : edit.end_line - 1] = [edit.text]
    assert "".join(lines) == revision.after
    return revision


def after(repo, prune=False):
    revision = fixed(navguide.DiskSnapshot(repo.path), repo.read(), prune)
    return revision.after.splitlines()[1:-1], brief(revision.diagnostics)


@pytest.mark.parametrize(
    ("before", "files", "expected"),
    [
        ("- Src/  # s|  - MAIN.py", "src/main.py", "- src/  # s|  - main.py"),
        ("- src|- a.py/ # c", "src/ a.py", "- src/|- a.py # c"),
        ("- src|  - cli|    - a", "src/cli/a", "- src/|  - cli/|    - a"),
        (
            "* a/|\t* x # c|* b/|\t* y|\t* ...",
            "a/ b/x b/y b/z",
            "* a/|* b/|\t* y|\t* x # c|\t* ...",
        ),
        ("- x # c", "new/er/x", "- new/|  - er/|    - x # c"),
        ("- a/x # c|- b/y", "c/d/x b/y", "- c/d/x # c|- b/y"),
        ("- `x` # c|- b/", "b/x", "- b/|  - `x` # c"),
        ("- old/ # c|  - a|  - b", "new/a new/b other/a", "- new/ # c|  - a|  - b"),
        ("- d/ # c|  - a|- lib/", "lib/d/a", "- lib/|  - d/ # c|    - a"),
        ("- x|- b/|  - x", "b/x c/x", "- b/|  - x|- c/|  - x"),
        ("- f[.H ,  .c] # c", "f.h f.c", "- f[.h ,  .c] # c"),
        ("- F[.h, .c]", "f.h f.c", "- f[.h, .c]"),
        ("- f[.h, .c] # c|- d/", "d/f.h d/f.c", "- d/|  - f[.h, .c] # c"),
        ("- f[.h, .c, .m] # c|- d/", "d/f.h f.c f.m", "- f[.c, .m] # c|- d/|  - f.h # c"),
        ("- [a, b]/|  - x", "a/x b/X", "- a/|  - x|- b/|  - X"),
        ("- [a, B]/|  - x", "a/x b/x", "- [a, b]/|  - x"),
    ],
)
def test_without_git(before, files, expected):
    revision = fixed(memory(*files.split()), block(*before.split("|")))
    assert (revision.after, revision.diagnostics) == (block(*expected.split("|")), ())


@pytest.mark.parametrize(
    ("before", "files", "expected"),
    [
        ("- gone/|  - a|  - kept # c|- ...", "kept", "- kept # c"),
        ("- f[.h, .c, .m]|- g[.h, .c]", "f.h f.m g.c", "- f[.h, .m]|- g.c"),
        ("- gone", "", "- ... # nothing here yet"),
    ],
)
def test_only_prune_removes_lines(before, files, expected):
    text, snapshot = block(*before.split("|")), memory(*files.split())
    cautious = fixed(snapshot, text)
    assert cautious.diagnostics
    assert cautious.after.count("\n") == text.count("\n")
    assert fixed(snapshot, text, prune=True).after == block(*expected.split("|"))


@pytest.mark.parametrize("prune", [False, True])
def test_doubt_changes_nothing(prune):
    text = block("- x", "- a/y", "- b/y")
    revision = fixed(memory("one/x", "two/x", "c/y"), text, prune)
    assert revision.after == text
    assert "'one/x' or 'two/x'" in revision.diagnostics[0].message


def test_a_malformed_guide_is_left_alone():
    text = block("- A", "- file", "  - child")
    assert fixed(memory("a", "file"), text, prune=True).after == text


def test_every_other_byte_stays():
    text = "\ufeffIntro \r\n" + block("+\tA\t#  c ", "+\tb").replace("\n", "\r\n") + "End"
    assert fixed(memory("a", "b"), text).after == text.replace("\tA", "\ta")


@pytest.mark.parametrize("how", ["plain", "staged", "committed"])
def test_gits_evidence_beats_names(repo, how):
    repo.add("app/store/sqlite.go", "vendor/sqlite.go", "docs/a.md", "docs/b.md")
    repo.guide("- app/store/", "  - sqlite.go # db", "- docs/ # manual").commit()
    (repo / "app/store/sqlite.go").rename(repo / "app/store/db.go")
    (repo / "docs").rename(repo / "manual")
    if how != "plain":
        repo.git("add", "-A") if how == "staged" else repo.commit()
    status = repo.git("status", "--porcelain")
    assert after(repo) == (["- app/store/", "  - db.go # db", "- manual/ # manual"], [])
    assert repo.git("status", "--porcelain") == status


def test_several_moves_in_a_row_below_the_repositorys_top(repo):
    inner = repo.sub("pkg").add("a").guide("- a # first")
    repo.commit()
    for old, new in ("ab", "bc"):
        inner.git("mv", old, new)
        repo.commit()
    inner.add("b").commit().git("mv", "c", "d")
    (inner / "d").rename(inner / "é e")
    assert after(inner) == (["- é e # first"], [])


def test_a_deleted_file_is_not_its_old_namesake(repo):
    repo.add("util.py", "vendor/util.py").guide("- util.py").commit().git("rm", "util.py")
    assert after(repo.commit()) == (["- util.py"], ["2:missing-path"])


def test_a_directory_that_only_its_leftovers_keep_alive(repo):
    repo.add("old/a.py", "old/__pycache__/a.pyc").write(".gitignore", "__pycache__\n")
    repo.guide("- old/ # c", "  - a.py").commit().add("new/").git("mv", "old/a.py", "new")
    assert after(repo) == (["- new/ # c", "  - a.py"], [])


def test_empty_files_keep_their_own_comments(repo):
    for name in ("a/x/i", "a/y/i"):
        repo.write(name, "")
    repo.guide("- a/x/i # x", "- a/y/i # y").commit().add("z/", "b/")
    repo.git("mv", "a/x", "z")
    repo.git("mv", "a/y", "b")
    assert after(repo) == (["- z/x/i # x", "- b/y/i # y"], [])


def test_one_option_is_renamed(repo):
    repo.add("f.h", "f.c").guide("- f[.h, .c] # c").commit().git("mv", "f.c", "f.c, new")
    assert after(repo) == (['- f[.h, ".c, new"] # c'], [])


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 99), st.booleans()), max_size=5))
def test_any_sequence_of_git_mv(moves):
    lines = ["- a/ # 1", "  - f # 2", "  - s/ # 3", "    - g[1, 2] # 4", "- b/ # 5", "- c/h # 6"]
    with tempfile.TemporaryDirectory() as scratch:
        repo = Folder(scratch).add("a/f", "a/s/g1", "a/s/g2", "b/i", "c/h").guide(*lines)
        repo.git("init")
        repo.commit()
        for number, (which, where, commit) in enumerate(moves):
            files = [name for name in sorted(repo.files()) if name != GUIDE]
            homes = sorted({name.rpartition("/")[0] for name in files} - {""})
            source = (files + homes)[which % len(files + homes)]
            homes = [home for home in homes if not f"{home}/".startswith(f"{source}/")] or ["."]
            repo.git("mv", source, f"{homes[where % len(homes)]}/n{number}")
            if commit:
                repo.commit()
        revised, faults = after(repo)
    # A directory that was emptied file by file may have no successor. Every file has one.
    assert all("/ #" in revised[int(each.partition(":")[0]) - 2] for each in faults)
    comments = [line.partition("#")[2] for line in revised]
    assert set(re.findall(r"\d", "".join(comments))) == set("123456")


def test_the_command(repo):
    before = repo.add("a", "b").guide("- a # c", "- b").commit().read()
    repo.git("mv", "a", "z")
    assert repo.faults("fix", "--check") == ["-:would-change"]
    assert "-- a # c\n+- z # c\n" in repo.ok("fix", "--diff")
    assert repo.read() == before
    (repo / "b").unlink()
    assert repo.run("fix").returncode == 1
    assert repo.ok("fix", "--prune") == f"pruned b: removed in the working tree\nupdated {GUIDE}\n"
    assert repo.read() == block("- z # c")


def test_gits_log_encoding_does_not_matter(repo):
    repo.add("a.py").guide("- a.py").commit().git("mv", "a.py", "b.py")
    repo.commit().git("config", "i18n.logOutputEncoding", "UTF-16")
    repo.ok("fix")
    assert "- b.py" in repo.read()
