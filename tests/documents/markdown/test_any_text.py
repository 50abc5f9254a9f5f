import random

import pytest

from navguide.documents.formats import format_of
from tests.documents.markdown.reading import written

MARKS = [
    *("\n", "\n", "\n\n", " ", "    ", "\t", "> ", "- ", "1. ", "# ", "|", "|-|-|\n", "===", "---"),
    *("[", "]", "](", ")", "![", "[a]", "[a]: ", "[^a]: ", "[b](c.md)", "`", "`d.py`", "**e**"),
    *("<", ">", "<A>", "</A>", "<a href='f.md'", "<h2>", "</h2>", "<![", "<!--", "-->", '"', "'"),
    *("{", "}", "/*", "*/", "import ", "'./g'", "!!! h", '=== "i"', ":::", ":::j", "```", "{note}"),
]


@pytest.mark.parametrize("path", ["a.md", "a.mdx"])
def test_a_fragment_s_span_covers_its_text(path):
    """A repair writes at that span, so a wrong span would damage the document."""
    generator, checked = random.Random(1), 0
    for _ in range(1500):
        text = "".join(generator.choices(MARKS, k=generator.randint(1, 25)))
        format_of(path).anchors(text)
        for fragment in format_of(path).read(path, text).fragments:
            for part in (fragment, *fragment.parts):
                if part.role in ("link", "module", "code span", "bold") and len(part.runs) == 1:
                    assert written(text, part.span()) == part.text, text
                    checked += 1
    assert checked > 300
