"""Picks the lines of a file that best show why it was found."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from navguide.code.outline import Declaration
from navguide.core.text import shortened

_MAX_TERMS, _MAX_LINES, _WIDTH = 12, 3, 160


class FoundLine(NamedTuple):
    line: int
    text: str
    symbol: str
    """The declaration that it lies in, if any."""


def enclosing(declarations: Sequence[Declaration], line: int) -> Declaration | None:
    inside = (e for e in reversed(declarations) if e.first_line <= line <= e.end_line)
    return next((each for each in inside if each.visibility != "local"), None)


def found_line(lines: Sequence[str], declarations: Sequence[Declaration], number: int) -> FoundLine:
    owner = enclosing(declarations, number)
    return FoundLine(
        number, shortened(lines[number - 1].strip(), _WIDTH), owner.name if owner else ""
    )


def best_lines(
    text: str,
    declarations: Sequence[Declaration],
    weights: Mapping[str, float],
    certain: Sequence[int],
) -> list[FoundLine]:
    """If any lines are `certain`, only those."""
    lines = text.split("\n")
    chosen = [each for each in certain if 0 < each <= len(lines)]
    if not chosen:
        scores = _scores(lines, weights)
        for each in declarations:
            scores[each.line] *= 1.6 if each.kind in ("method", "property") else 2
        best = sorted(scores, key=lambda number: (-scores[number], number))[:_MAX_LINES]
        chosen = [each for each in best if scores[each] > scores[best[0]] / 2]
    return [found_line(lines, declarations, each) for each in sorted(set(chosen[:_MAX_LINES]))]


def _scores(lines: list[str], weights: Mapping[str, float]) -> defaultdict[int, float]:
    lower = [each.lower() for each in lines]
    starts, text = [0, *accumulate(len(each) + 1 for each in lower)], "\n".join(lower)
    scores: defaultdict[int, float] = defaultdict(float)
    for term in sorted(weights, key=lambda each: -weights[each])[:_MAX_TERMS]:
        stem = re.sub(r"(?<=\w{4})(?:ations?|ing|ed|es|s|e|y)$", "", term)
        for number in {
            bisect_right(starts, each.start()) for each in re.finditer(re.escape(stem), text)
        }:
            # An import names things without saying anything of them.
            is_weak = len(lower[number - 1]) > 300 or lower[number - 1].startswith(
                ("import ", "from ", "use ")
            )
            scores[number] += weights[term] * (0.3 if is_weak else 1)
    return scores
