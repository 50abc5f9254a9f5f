import pytest

from tests.documents.markdown.reading import anchors


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Cost is O(n²), or ½", ["cost-is-on-or-"]),
        ("# Part Ⅳ a‿b Ⓜ", ["part-ⅳ-a‿b-ⓜ"]),
        ("# Fish &amp; [chips](a.md) \\_x", ["fish--chips-_x"]),
        ("<h2>Fish &amp; <i>chips</i></h2>", ["fish--chips"]),
        ("<H3>Run</H3>\n\n# Run\n\n<h1 id='x'>Run</h1>", ["run", "run-1", "run-2"]),
        ("<h1>\n\nKite\n\n</h1>", ["kite"]),
        ("`<h2>A</h2>`\n\n```\n<h2>B</h2>\n```\n<!-- <h2>C</h2> -->", []),
    ],
)
def test_the_anchors_of_headings(text, expected):
    assert list(anchors(text).sections) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<a name='Two words'></a> <p id=b&amp;c>", {"two words", "b&c"}),
        ('<a name="a"class="b">', {"a"}),
        ("<!-- A note --> <a id='a'></a>", {"a"}),
        ('<a id=a b="> <![ c">', {"a"}),
        ("<p `> <![ a`>", set()),
        ("# Title {#own}", {"own"}),
        ("<h1>\n  Kite\n</h1>", {"kite"}),
        ("`<a id='a'>` <p title='id=b'>\n\n```html\n<p id='c'>\n```", set()),
    ],
)
def test_named_anchors(text, expected):
    assert anchors(text).explicit == expected


def test_an_html_heading_starts_a_section():
    assert anchors("# A\nOne.\n<h2>B</h2>\nTwo.").sections == {"a": "One.", "b": "Two."}
