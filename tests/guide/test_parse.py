import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import navguide
from navguide import ChoiceList, Directory, File, Placeholder, Span
from tests.guide import strategies
from tests.support import CLOSER, OPENER, block, brief


def faults(text):
    return brief(navguide.parse(text).diagnostics)


def test_model():
    text = "Intro\n" + block("- src/ # code # too ", "\t* a[.h, .c]", '\t* "b#"', "- … #")
    guide, diagnostics = navguide.parse(text)
    src, choice, quoted, placeholder = guide.lines
    assert diagnostics == ()
    assert (src.item, src.comment) == (Directory("src", Span(3, 3, 7)), "code # too")
    assert isinstance(choice.item, ChoiceList)
    assert choice.targets == (File("a.h", Span(4, 6, 8)), File("a.c", Span(4, 10, 12)))
    assert (placeholder.item, placeholder.comment) == (Placeholder(Span(6, 3, 4)), None)
    assert guide.descendants(src) == (choice, quoted)
    assert [path for path, _, _ in guide.paths()] == ["src", "src/a.h", "src/a.c", "src/b#"]
    with pytest.raises(dataclasses.FrozenInstanceError):
        src.comment = ""


@pytest.mark.parametrize(
    ("written", "paths"),
    [
        ("2 - Notes, draft.txt", ["2 - Notes, draft.txt"]),
        ("pages/[[...rest]]/x[.y]", ["pages/[[...rest]]/x[.y]"]),
        (r"\_a\#b\ ", ["_a#b "]),
        (r"\.\.\.", ["..."]),
        ("it`s", ["it`s"]),
        (r"`a\b [1,2]`", [r"a\b [1,2]"]),
        ('"a/ b <- c"', ["a/ b <- c"]),
        ("x[ ,\ty z]", ["x", "xyz"]),
        (r"x[\n, [a b]]", ["xn", "x[ab]"]),
        ('x["only"]', ["xonly"]),
        ('["a#b", c/ d]', ["a#b", "c/d"]),
        ("a#b/c", ["a"]),
    ],
)
def test_paths(written, paths):
    guide, diagnostics = navguide.parse(block(f"- {written}"))
    assert diagnostics == ()
    assert [each.path for each in guide.lines[0].targets] == paths


@pytest.mark.parametrize(
    ("line", "code", "column"),
    [
        (" \t", "blank-line", 1),
        ("1. a", "not-a-list-item", 1),
        ("  # heading", "not-a-list-item", 3),
        ("-", "bad-path", 1),
        ('- ""', "bad-path", 3),
        ('- ".."', "bad-path", 3),
        ('- "a/"/', "bad-path", 3),
        ("- a /b", "bad-path", 3),
        ("- a\tb", "bad-path", 3),
        ("- .../", "bad-path", 3),
        ("- [a, ...]", "bad-path", 7),
        ("- a [b,]", "bad-path", 8),
        ("- lib/ the code", "bad-comment", 8),
        ('- "a" // note', "bad-comment", 7),
        ("- [a, b]/ services", "bad-comment", 11),
        ("- F#/x", "bad-comment", 4),
        ("- [a/ b]", "bad-comment", 6),
        ("- `a", "bad-quote", 3),
        ('- "a"b', "bad-quote", 6),
        ('- "a/ b', "bad-quote", 3),
        ("- x[a, [b, c]]", "bad-choice", 8),
        ("- [[a, b]]", "bad-choice", 4),
        ('- [a"b", c]', "bad-choice", 4),
        ("- [a, b#]", "bad-choice", 3),
        ("- [a, C#/]", "bad-choice", 3),
        ('- ["a, b]', "bad-choice", 4),
        ("- a\\", "bad-escape", 4),
        (r'- "a\#"', "bad-escape", 5),
        (r"- [a\b]", "bad-escape", 5),
        # Several faults: the most telling one wins.
        (r'- /a\b]" <- c', "bad-comment", 10),
        (r'- /a\b]"', "bad-quote", 8),
        (r"- /a\b]", "bad-choice", 7),
        (r"- /a\b", "bad-escape", 5),
    ],
)
def test_fault_of_a_line(line, code, column):
    (fault,) = navguide.parse(block(line)).diagnostics
    assert (fault.code, fault.span.line, fault.span.column) == (code, 2, column)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["  - a/", "   - b", "  - c"], []),
        (["  - a", "- b", "- c"], ["3:bad-indent"]),
        (["- a/", "  - b", "\t- c", "  - d"], ["4:bad-indent"]),
        (
            ["- a/", "    - b", "  - c", "  - d", "    - e"],
            ["4:bad-indent", "6:child-of-non-directory"],
        ),
        (["- [a/, b]", "  - c", "  - d"], ["3:child-of-non-directory"]),
        (["- a", "  - ..", "  - b"], ["3:bad-path"]),
        (["- a", "", "  - b"], ["3:blank-line", "4:child-of-non-directory"]),
        (["- a", "b/", "  - c", "- d"], ["3:not-a-list-item"]),
        (["-a/", "  - b", "- c"], ["2:not-a-list-item"]),
        (["- a/", "  -b/", "    - c", "  - d"], ["3:not-a-list-item"]),
        (["- a/", "  - b/", "    - c", "text", "    - d", "  - e"], ["5:not-a-list-item"]),
    ],
)
def test_nesting(lines, expected):
    assert faults(block(*lines)) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], ["1:missing-block"]),
        (["x", CLOSER], ["1:missing-block", "2:bad-marker"]),
        ([OPENER, "- a", "", "An epilogue."], ["1:unclosed-block"]),
        ([OPENER, "- a", OPENER, "- b", CLOSER], ["3:multiple-blocks"]),
        ([OPENER, "- a", CLOSER, OPENER], ["4:multiple-blocks"]),
        ([f"{OPENER}- a{CLOSER}"], ["1:bad-marker"]),
        ([OPENER, "- a", CLOSER[:-1]], ["3:bad-marker"]),
        ([OPENER[:-1] + " ignore=true ignore=true>", "- a", CLOSER], ["1:bad-marker"]),
        ([OPENER[:-1] + " ignore=\"true'>", "- a", CLOSER], ["1:bad-marker"]),
        ([OPENER[:-1] + " Ignore='TRUE'>", CLOSER], ["1:ignored-guide"]),
        (["````", "```", OPENER, CLOSER, "````", OPENER, "x", CLOSER], ["7:not-a-list-item"]),
        (["~~~", "```", OPENER, CLOSER, "~~~", OPENER, "x", CLOSER], ["7:not-a-list-item"]),
        (["```code``` inline", OPENER, "- a", CLOSER, "```", OPENER, "```"], []),
    ],
)
def test_documents(lines, expected):
    assert faults("\n".join(lines)) == expected


def test_the_line_of_a_byte_that_is_not_utf8():
    (fault,) = navguide.parse("a\r\nb\ré".encode() + b"\xff").diagnostics
    assert (fault.code, fault.span) == ("not-utf8", Span(3, 2, 3))


def stairs(levels, name="d"):
    return [f"{' ' * level}- {name}/" for level in range(levels)]


@pytest.mark.parametrize(
    ("make", "most", "unit"),
    [
        (lambda n: block("- a").ljust(n), 8 * 1024 * 1024, "bytes"),
        (lambda n: block("- a #".ljust(n)), 4096, "characters"),
        (lambda n: block("- " + "[" * n + "]" * n), 32, "nested"),
        (lambda n: block(*stairs(n)), 256, "levels"),
        (lambda n: block(*stairs(n, "[0,1,2,3,4,5,6,7,8,9]")), 5, "paths"),
        (lambda n: block(*["- a#" + "," * 4000] * 124, "- a#" + "," * n), 4000, "commas"),
    ],
)
def test_limits(make, most, unit):
    assert faults(make(most)) == []
    (fault,) = navguide.parse(make(most + 1)).diagnostics
    assert fault.code == "limit-exceeded"
    assert unit in fault.message


def test_past_a_limit_nothing_else_is_reported():
    assert faults(block("x", *[""] * 250_000)) == ["250002:limit-exceeded"]


@settings(max_examples=600)
@given(st.text() | st.text().map(block) | strategies.noise.map(block) | strategies.documents())
def test_no_text_raises_or_gets_two_faults_on_a_line(text):
    diagnostics = navguide.parse(text).diagnostics
    assert len({each.span.line for each in diagnostics}) == len(diagnostics)
    assert all(each.message.startswith(("expected", "this guide")) for each in diagnostics)


@given(st.lists(strategies.lines, min_size=1, max_size=4), st.sampled_from(["\n", "\r\n", "\r"]))
def test_the_tree_of_a_block_has_document_positions(lines, end):
    text = ("\ufeffIntro\n" + block(*lines)).replace("\n", end)
    tree = navguide.parse_tree(text)
    assert len(list(tree.find_data("line"))) == len(lines)
    for token in tree.scan_values(lambda value: True):
        assert text[token.start_pos : token.end_pos] == token
        assert text.split(end)[token.line - 1][token.column - 1 :].startswith(token)


def test_no_tree_without_a_block():
    assert navguide.parse_tree(f"{OPENER}\n- a\n") is None
    assert navguide.parse_tree(block(f"{CLOSER} in prose")) is not None
