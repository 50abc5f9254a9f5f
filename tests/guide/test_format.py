import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import navguide
from tests.guide import strategies
from tests.support import GUIDE, block, brief, memory


def meaning(text):
    guide = navguide.parse(text).guide
    return [
        (line.depth, [(type(each), each.path) for each in line.targets], line.comment)
        for line in guide.lines
    ]


@settings(max_examples=300)
@given(strategies.documents() | st.lists(strategies.lines, max_size=3).map(lambda x: block(*x)))
def test_keeps_the_meaning_and_settles(text):
    revision = navguide.format_guide(text)
    assert navguide.format_guide(revision.after).after == revision.after
    if not navguide.parse(text).diagnostics:
        assert meaning(revision.after) == meaning(text)
    if revision.diagnostics:
        assert revision.after == text
    else:
        assert navguide.parse(revision.after).diagnostics == ()


def test_mends_what_has_one_meaning():
    lines = ["*  ./src   <-- code", "", "\t+ cli", '\t\t- "./a#" // x # y', "* b#c  ", "- d #"]
    expected = ["- src/ # code", "  - cli/", '    - "a#" # x # y', "- b # c", "- d"]
    around = "* prose  \r\n\r\n{}*  more"
    formatted = navguide.format_guide(around.format(block(*lines).replace("\n", "\r\n"))).after
    assert formatted == around.format(block(*expected).replace("\n", "\r\n"))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["", "* src/ the code"], ["3:bad-comment"]),
        (["- ./..."], ["2:bad-path"]),
        (["- file", "  - b"], ["3:child-of-non-directory"]),
        ([""], ["1:empty-guide"]),
    ],
)
def test_leaves_the_rest(lines, expected):
    revision = navguide.format_guide(block(*lines), memory("file"))
    assert (revision.edits, brief(revision.diagnostics)) == ((), expected)


def test_the_command(folder):
    assert folder.guide("* a/", " * b").run("fmt", "--check").returncode == 1
    assert folder.ok("fmt", "--indent", "4") == f"updated {GUIDE}\n"
    assert folder.read() == block("- a/", "    - b")
