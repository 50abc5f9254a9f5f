import json
import operator
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navguide.core.jsonc import parse_jsonc, string_values, tokens

SETTINGS = """\ufeff// A "quoted" remark,\xa0]
{
  "url": "https://example.invalid/*", /* two
  lines */ "args": ["a", 1, {"b": "c\\\\",}, "d", // The last one.
  ],
}"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_comments_and_trailing_commas(line_end):
    text = SETTINGS.replace("\n", line_end)
    assert parse_jsonc(text) == {
        "url": "https://example.invalid/*",
        "args": ["a", 1, {"b": "c\\"}, "d"],
    }
    assert [(found.keys, text[found.start : found.end]) for found in string_values(text)] == [
        (("url",), "https://example.invalid/*"),
        (("args", 0), "a"),
        (("args", 2, "b"), "c\\\\"),
        (("args", 3), "d"),
    ]


@pytest.mark.parametrize("read", [parse_jsonc, string_values])
@pytest.mark.parametrize(
    "text",
    ["", "[,]", "{,}", "[1,,]", "{} /* open", "]", "[" * 100_000, "/* " * 100_000, '"\\' * 100_000],
    ids=lambda text: text[:12],
)
def test_malformed_text_is_refused(read, text):
    with pytest.raises(ValueError, match=r"line 1|too deep"):
        read(text)


def test_an_error_names_the_line_of_the_original_text():
    with pytest.raises(ValueError, match="line 3 column 9"):
        parse_jsonc("/* a\nb */ [\n/* c */ x]")


strings = st.text('a/*,:[]{}"\\\né😀', max_size=6)
values = st.recursive(
    strings | st.integers() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(strings, inner, max_size=3),
    max_leaves=8,
)


def count_strings(value):
    if isinstance(value, dict | list):
        return sum(map(count_strings, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str)


@given(values, st.booleans(), st.sampled_from(["", ' /* "], */ ', "// {\n"]))
def test_every_string_value_is_found_in_its_place(value, ensure_ascii, comment):
    text = json.dumps(value, ensure_ascii=ensure_ascii)
    for token in reversed(list(tokens(text))):
        text = text[: token.end()] + comment + text[token.end() :]
    assert parse_jsonc(text) == value
    assert len(string_values(text)) == count_strings(value)
    for found in string_values(text):
        assert reduce(operator.getitem, found.keys, value) == found.value
        for index in range(len(found.value) + 1):
            spelled = text[found.offset_of(index, text) : found.end]
            assert json.loads(f'"{spelled}"') == found.value[index:]
