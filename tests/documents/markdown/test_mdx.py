import pytest

from navguide.documents.fragments import BLANK
from tests.documents.markdown.reading import anchors, fragments, texts, written


def words(text):
    return " ".join(texts(text, "prose", "a.mdx")).replace(BLANK, " ").split()


@pytest.mark.parametrize(
    "text",
    [
        "One {props.a['}'] + `b/${c}.md`} two",
        'One <Tabs.Tab a={{ b: "c/d.md" }} {...rest} on={() => 1 > 0}>two</Tabs.Tab>',
        "<>One {/* don't see `a/b.md` */} two</>",
        "One\n{/* a/b.md\n\n[c](d.md) */}\ntwo",
        "<Chart\n  rows={[\n    'a/b.md',\n\n    `[c](d.md)`, // }\n  ]}\n/>\nOne two",
        "export const meta = {\n  a: 'b/c.md',\n\n  d: `[e](f.md)`\n}\n\nOne two",
        "One <!-- a/b.md --> two",
    ],
)
def test_javascript_and_tags_are_no_prose(text):
    assert words(text) == ["One", "two"]
    assert texts(text, "link", "a.mdx") == texts(text, "code span", "a.mdx") == []


@pytest.mark.parametrize(
    "text",
    [
        "        See [this](a.md).",
        "<Tabs>\n  <Tab title='a > b'>\n\n    See [this](a.md).\n\n  </Tab>\n</Tabs>",
        "<Note>See [this](a.md).</Note>",
        '<Card icon={<img src="b.png" />} href="a.md" src={logo} />',
        "An open { brace.\n\n{\n\nSee [this](a.md).",
        "\\{[this](a.md)}",
        "> <Note>\n> - See [this](a.md).\n> </Note>",
    ],
)
def test_markdown_and_attributes_are_read(text):
    [link] = fragments(text, "link", "a.mdx")
    assert link.text == written(text, link.span()) == "a.md"


def test_an_indented_fence_ends_a_paragraph():
    text = "<Steps>\n    <Step>\n      Run:\n      ```sh\n      make a\n\n      ```\n    </Step>"
    assert (words(text), texts(text, "commands", "a.mdx")) == (["Run:"], ["make a\n"])


def test_an_indented_list_has_its_items():
    text = "<Step>\n      - **One**: a\n      - **Two**: b\n</Step>"
    assert texts(text, "term", "a.mdx") == ["One", "Two"]


def test_only_the_document_s_own_relative_imports_are_read():
    text = """import A from './a'
import {
  B, // from './comment'
} from "../b.mdx";
import './c.css'
import Tabs from '@theme/Tabs'
export { D } from './d'
export const sample = `import E from './e'`

Then
import F from './f'

```js
import G from './g'
```"""
    found = fragments(text, "module", "a.mdx")
    assert [written(text, each.span()) for each in found] == ["./a", "../b.mdx", "./c.css", "./d"]


def test_a_directive_covers_a_whole_component():
    text = "{/* navguide: off */}\n<Note>\n[a](a.md)\n<br>\n\n[b](b.md)\n</Note>\n[c](c.md)"
    assert texts(text, "link", "a.mdx") == ["c.md"]


def test_the_anchors_of_headings():
    text = (
        "# One <New />\nTwo\n===\n<Tab>\n    ## Three {#a}\n</Tab>\n# Four [#b]\n# Five {/* #c */}"
    )
    found = anchors(text, "a.mdx")
    assert list(found.sections) == ["one", "two", "three", "four-b", "five"]
    assert (found.explicit, found.is_complete) == ({"a", "b", "c"}, True)


def test_a_component_without_children_may_bring_more_anchors():
    assert not anchors("import Setup from './setup.mdx'\n\n<Setup />", "a.mdx").is_complete


def test_markdown_has_no_expressions():
    assert texts("{see [this](a.md)}", "link") == ["a.md"]
