import pytest

from tests.documents.markdown.reading import fragments, texts, written


@pytest.mark.parametrize(
    ("text", "target", "source"),
    [
        ("[a](docs/set\\_up.md)", "docs/set_up.md", "docs/set\\_up.md"),
        ("[a](q&amp;a&#46;md 'q&a.md')", "q&a.md", "q&amp;a&#46;md"),
        ("[a](R&D.md)", "R&D.md", "R&D.md"),
        ("[a]( <set up.md> )", "set up.md", "set up.md"),
        ('[a](b.md "see [c](b.md)")', "b.md", "b.md"),
        ("[`](x)`](b(1).md)", "b(1).md", "b(1).md"),
        ("> [a](\n>   b.md)", "b.md", "b.md"),
        ("![a [b](c.md)](d.png)", "d.png", "d.png"),
        ("| a | b |\n|-|-|\n| b.md | [b.md](b.md) |", "b.md", "b.md"),
        ("[a]: <set up.md> 'Title'", "set up.md", "set up.md"),
        ("[a]:\n   q&amp;a.md\n   'Title'", "q&a.md", "q&amp;a.md"),
        ("[two\nlines\\]: x]: b.md", "b.md", "b.md"),
        ("> - [a]:\n>   b.md", "b.md", "b.md"),
        ("1.\t[a]: b.md", "b.md", "b.md"),
        ('<a title="b.md href=x" HREF = " b.md ">', "b.md", "b.md"),
        ("<a href='set up.md'>", "set up.md", "set up.md"),
        ("<img\n  data-src=x.png src=src.png>", "src.png", "src.png"),
        ('<a href="q&amp;a\\_.md">', "q&a\\_.md", "q&amp;a\\_.md"),
        ('<a href="R&notes.md">', "R&notes.md", "R&notes.md"),
    ],
)
def test_a_target_is_decoded_and_leads_back_to_its_source(text, target, source):
    [link] = fragments(text, "link")
    assert (link.text, written(text, link.span())) == (target, source)


def test_a_part_of_a_decoded_target_leads_back_to_its_source():
    text = "[a](q&amp;\\_#set\\_up)"
    [link] = fragments(text, "link")
    assert written(text, link.span(0, 3)) == "q&amp;\\_"
    assert written(text, link.span(4)) == "set\\_up"


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("[a]: one.md\n[A]: two.md", ["one.md", "two.md"]),
        ('<source srcset="a.png, b,c.png 2x,d.png 640w">', ["a.png", "b,c.png", "d.png"]),
        ("[![logo](a.png)](b.md)", ["b.md", "a.png"]),
        ("[a]() [b](<>) <a href> <a href=''> <!-- <a href='c.md'> --> `[d](d.md)` \\[e](e.md)", []),
        ("A paragraph.\n[a]: b.md", []),
        ("<!-- navguide: off -->\n[a]: a.md\n[b]: b.md\n\n[c]: c.md", ["c.md"]),
    ],
)
def test_which_targets_a_text_has(text, targets):
    assert texts(text, "link") == targets


def test_a_code_span_goes_on_over_a_line_break():
    text = "> Run `npm run\n>    build` or `` a`b `` or `docs/first\n> steps.md`."
    command, other = fragments(text, "code span")
    assert (command.text, other.text) == ("npm run build", "a`b")
    assert written(text, command.span(len("npm run "))) == "build"
    assert written(text, other.span()) == "a`b"


def test_the_syntax_says_where_a_fragment_stands():
    text = "A **word** `code` [text `inner`](a.md) <a href='b.md'>\n\n```sh\nls\n```"
    roles = ("prose", "bold", "code span", "link", "commands")
    assert {role: [e.context.syntax for e in fragments(text, role)] for role in roles} == {
        "prose": ["markdown", "markdown"],
        "bold": ["markdown"],
        "code span": ["plain", "plain"],
        "link": ["plain", "html attribute"],
        "commands": ["plain"],
    }


def test_a_label_is_only_a_part_of_its_definition():
    text = "[`a.py`] and [`a.py`][]\n\n[`a.py`]: ./a.py"
    [link] = fragments(text, "link")
    labels = [part for part in link.parts if part.role == "code span"]
    assert [(label.span().line, label.span().column) for label in labels] == [
        *((3, 3), (1, 3), (1, 16))
    ]
    assert {part.context.link for part in link.parts} == {"./a.py"}
    assert texts(text, "code span") == []


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("[text][a], [b][], ![c], 见[d] and [`e`]", ["[a]", "[b]", "[c]", "[d]", "[`e`]"]),
        ("[![logo](a.png)][ci]", ["[ci]"]),
        ("Fast.[^a][^B] [c][^d]\n\n[^b]: Measured.", ["[^a]", "[^d]", "[c]"]),
        ("grid[row][col] rows()[0] \\[a] `[b]` [c](not closed", []),
        ("- [ ] a\n- [x] b\n\n> [!NOTE]\n> [c], [text][C]\n\n[c]: a.md", []),
    ],
)
def test_labels_without_a_definition(text, labels):
    assert texts(text, "label") == labels


def test_a_quoted_paragraph_goes_on_without_its_mark():
    assert texts("> See [the\nsteps](a.md).\n> # Next\n[b](b.md)", "link") == ["a.md", "b.md"]


@pytest.mark.parametrize(("language", "count"), [("", 0), ("console", 0), ("sh", 1)])
def test_a_very_long_block_is_output_unless_it_names_a_shell(language, count):
    assert len(texts(f"```{language}\n" + "cat a/b.txt\n" * 1001 + "```", "commands")) == count
