import random

import pytest

from navguide.core.line_diff import line_differences


@pytest.mark.parametrize("seed", range(20))
def test_the_opcodes_cover_both_versions_and_equal_stretches_are_equal(seed):
    chance = random.Random(seed)
    then = [f"line {chance.randrange(chance.choice([3, 2000]))}" for _ in range(700)]
    now = list(then)
    for _ in range(5):
        at = chance.randrange(len(now))
        now[at : at + chance.randrange(3)] = ["new"] * chance.randrange(3)
    opcodes = line_differences(tuple(then), tuple(now))
    assert [line for _, start, end, _, _ in opcodes for line in then[start:end]] == then
    assert [line for _, _, _, start, end in opcodes for line in now[start:end]] == now
    equal = [each[1:] for each in opcodes if each[0] == "equal"]
    assert all(then[a:b] == now[c:d] for a, b, c, d in equal)
    assert sum(b - a for a, b, _, _ in equal) >= len(then) - 10


def test_a_line_of_a_repetitive_file_follows_an_insertion_above_it():
    then = ("{", "}", "") * 10_000
    opcodes = line_differences(then, ("import os", *then))
    assert opcodes[-1] == ("equal", 0, 30_000, 1, 30_001)
