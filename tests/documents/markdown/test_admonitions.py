import pytest

from tests.documents.markdown.reading import anchors, fragments, texts, written


@pytest.mark.parametrize(
    "text",
    [
        "It scales.[^1]\n\n[^1]: [Figures](a.md).",
        "[^long]: First.\n\n    See [this](a.md).",
        "!!! note\n\n    See [this](a.md).",
        "Text.\n!!!note\n    First.\n\n\n    See [this](a.md).",
        '???+ tip "See [this](a.md)"',
        '=== "One"\n\n    First.\n===! "Two"\n\n    !!! note\n\n        See [this](a.md).',
        "- Item\n\n    ??? note\n\n        See [this](a.md).",
        ":::tip[Title]\nSee [this](a.md).\n:::",
        "::::: tabs\n::: tab [One](a.md)\nText.\n:::\n:::::",
        "> [!NOTE]\n> See [this](a.md).",
        "```{note}\n:class: wide\n\nSee [this](a.md).\n```\n```\n[no](b.md)\n```",
        "````{tab-set}\n```{tab-item} One\nSee [this](a.md).\n```\n````",
        "> ~~~{warning}\n> See [this](a.md).",
        "::: shop.cart\n" * 100 + "\nSee [this](a.md).",
    ],
)
def test_the_body_is_read_as_markdown(text):
    [link] = fragments(text, "link")
    assert link.text == written(text, link.span()) == "a.md"


@pytest.mark.parametrize(
    "text",
    [
        "!!! note\n\n    ```sh\n    make a\n    ```",
        "!!! note\n\n        make a",
        "!!! note\n    Text.\n\nAfter.\n\n    make a",
        "::: details\n```sh\nmake a\n```\n:::",
        "```{code-block} sh\nmake a\n```",
    ],
)
def test_code_in_or_after_an_admonition_is_code(text):
    assert texts(text, "commands") == ["make a"]


@pytest.mark.parametrize(
    "admonition", ["!!! note\n\n    {0}\n\n    {0}", ":::note\n{0}\n\n{0}\n:::"]
)
def test_a_directive_covers_a_whole_admonition(admonition):
    text = f"<!-- navguide: off -->\n{admonition.format('[a](a.md)')}\n\n[b](b.md)"
    assert texts(text, "link") == ["b.md"]


def test_the_title_introduces_the_body():
    [code] = fragments("!!! example\n\n    Use `a.py`.", "code span")
    assert code.context.lead_in == "example"


def test_an_admonition_may_hold_anchors():
    found = anchors("!!! note\n\n    ## Inner\n\n(first)=\n```{tip}\n:name: second\n```")
    assert (list(found.sections), found.explicit) == (["inner"], {"first", "second"})


@pytest.mark.parametrize(
    ("text", "is_complete"),
    [
        ("```{note}\nText.\n```", True),
        ("```js\nimport a from 'a'\n```", True),
        ("```{include} a.md\n```", False),
        ("::: shop.cart", False),
        ('!!! note\n    --8<-- "a.md"', False),
        ("<!--@include: ./a.md-->", False),
    ],
)
def test_included_text_may_bring_more_anchors(text, is_complete):
    assert anchors(text).is_complete == is_complete
