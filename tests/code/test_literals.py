import pytest

from navguide.code.literals import literal_of, spelled_like


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("5,000", "5_000u32"),
        ("255", "0xFF"),
        ("1.50", "1.5f"),
        ("'a b'", '"a b"'),
        ("True", "true"),
    ],
)
def test_two_spellings_of_one_value(one, other):
    assert literal_of(one) == literal_of(other) is not None


@pytest.mark.parametrize("text", ["0755", "5 * 60", '"${HOME}"', r'"a\n"', 'f"{a}"', "LIMIT"])
def test_what_is_no_plain_literal(text):
    assert literal_of(text) is None


@pytest.mark.parametrize(
    ("old", "new", "written"),
    [
        ("5,000", "25_000", "25,000"),
        ("50", "2_500L", "2500"),
        ("0x10", "255", "0xFF"),
        ("'a'", '"b"', "'b'"),
        ("fast", '"slow"', "slow"),
        ("True", "false", "False"),
        ("50", '"all"', None),
        ("true", '"auto"', None),
        ("fast", '""', None),
    ],
)
def test_a_new_value_keeps_the_old_spelling(old, new, written):
    assert spelled_like(old, new) == written
