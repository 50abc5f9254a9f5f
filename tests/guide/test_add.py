import pytest

from navguide.guide.edit.add import add
from navguide.guide.edit.entries import comment_entry
from tests.support import block, brief, memory

FILES = memory("a", "b", "c", "long", "d/e/f", "d/g", "C#/")


@pytest.mark.parametrize(
    ("before", "paths", "expected"),
    [
        ("- a|- c", "b", "- a|- b # new|- c"),
        ("* c|* a|* ...", "b", "* c|* a|* b # new|* ..."),
        ("- a    # x|- long # y", "b", "- a    # x|- b    # new|- long # y"),
        ("+ d/|\t+ g", "d/e/f", "+ d/|\t+ g|\t+ e/|\t\t+ f # new"),
        ("- d/g", "d/e/f", "- d/g|- d/e/f # new"),
        ("- `a`", "d", "- `a`|- `d/` # new"),
        ("- a", "C#", '- a|- "C#"/ # new'),
    ],
)
def test_add(before, paths, expected):
    revision = add(block(*before.split("|")), FILES, paths.split(), "new")
    assert (revision.after, revision.diagnostics) == (block(*expected.split("|")), ())


@pytest.mark.parametrize(("force", "comment", "warnings"), [(False, "old", 2), (True, "new", 0)])
def test_a_comment_is_never_dropped_in_silence(force, comment, warnings):
    revision = add(block("- a # old", "- b", "- [c, long] # old"), FILES, "abc", "new", force=force)
    last = ["- c # new", "- long # old"] if force else ["- [c, long] # old"]
    assert revision.after == block(f"- a # {comment}", "- b # new", *last)
    assert brief(revision.diagnostics) == ["-:comment-kept"] * warnings


@pytest.mark.parametrize(
    ("before", "path", "expected"),
    [
        ("- [a, b, c]", "b", "- [a, c]|- b # new"),
        ("- [a, b]", "a", "- a # new|- b"),
        ("- [a, b] # new", "a", "- [a, b] # new"),
        ("- [p, q]/|  - x[.h, .c]", "p", "- p/ # new|  - x[.h, .c]|- q/|  - x[.h, .c]"),
        ("- [p, q]/|  - x[.h, .c]", "q/x.c", "- p/|  - x[.h, .c]|- q/|  - x.h|  - x.c # new"),
    ],
)
def test_a_comment_on_one_option_gives_it_a_line_of_its_own(before, path, expected):
    files = memory("a", "b", "c", "p/x.h", "p/x.c", "q/x.h", "q/x.c")
    text, wanted = block(*before.split("|")), block(*expected.split("|"))
    revision = add(text, files, [path], "new")
    assert (revision.before, revision.after, revision.diagnostics) == (text, wanted, ())
    assert comment_entry(text, path, "new").after == wanted


def test_a_missing_path_stops_all():
    revision = add(block("- a"), FILES, ["b", "gone"])
    assert (revision.edits, brief(revision.diagnostics)) == ((), ["-:missing-path"])


def test_a_placeholder_that_is_left_empty_is_reported():
    revision = add(block("- d/e/", "  - ..."), FILES, ["d/e/f"])
    assert brief(revision.diagnostics) == ["4:empty-placeholder"]


def test_the_command(repo):
    inner = repo.guide("- src/").sub("src").add("a.py")
    assert "one line" in inner.run("add", "a.py", "--comment", "x\n- y").stderr
    assert "not inside the root" in inner.run("add", "/").stderr
    inner.ok("add", "a.py")
    assert repo.read() == block("- src/", "  - a.py")
