import pytest

from navguide.core.faults import InputRejected
from navguide.documents.rst.reader import read_contents

TEXT = """\
Kite
====

.. tip::

\tCall :func:`~kite.open_cart` or :py:class:`a cart <kite.Cart>`, as :ref:`intro` says.

.. highlight:: shell-session

Run::

    $ make test
"""


def code_in(text):
    fragments = read_contents("a.rst", text).fragments
    return [(e.role, e.text, e.span(), e.context.headings) for e in fragments if e.role != "prose"]


def test_each_span_is_the_place_of_its_text():
    found = code_in(TEXT)
    assert [(role, text) for role, text, *_ in found] == [
        ("code span", "kite.open_cart"),
        ("code span", "kite.Cart"),
        ("commands", "$ make test"),
    ]
    for _, text, span, headings in found:
        assert TEXT.split("\n")[span.line - 1][span.column - 1 : span.end_column - 1] == text
        assert headings == ("Kite",)


def test_a_file_from_windows_gives_the_same_fragments():
    assert code_in("\ufeff" + TEXT.replace("\n", "\r\n")) == code_in(TEXT)


def test_an_included_file_is_a_link_and_is_not_read(tmp_path):
    (other := tmp_path / "other.rst").write_text("``inside``\n")
    assert [found[:2] for found in code_in(f".. include:: {other}\n")] == [("link", str(other))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" * 10_001, "characters in a line"),
        ("\n" * 100_001, "lines in a document"),
        ("- " * 1000 + "a", "nested too deeply"),
    ],
    ids=["line", "lines", "nesting"],
)
def test_a_document_past_a_limit_is_refused(text, cause):
    with pytest.raises(InputRejected, match=cause):
        read_contents("a.rst", text)
