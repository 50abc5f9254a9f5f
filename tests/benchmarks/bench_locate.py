"""How well `find` ranks. Each project is scored with weights that were fitted to the others."""

import math
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

from navguide.code.roles import role_of
from navguide.overview.project import Project
from navguide.repo.locate import Request
from navguide.search import ranking
from navguide.search.evidence import Evidence
from navguide.search.tracking import IndexOptions
from tests.benchmarks.questions import questions

NAMES = list(ranking.SIGNALS)
FIXED = {"exact", "definition", "mention", "frame", "notes", "labels"}
"""In a question these are set by hand, since the data has few of them or none."""
_CANDIDATES, _STEPS, _SHARPNESS, _RIDGE = 40, 120, 4, 0.03


def candidates(asked):
    """For each question: the rank of each right file, and the signals of the likeliest."""

    def work(index):
        rows = []
        for each in asked:
            paths = [hit.path for hit in ranking.rank(index, each.text, _CANDIDATES)]
            text = each.text.strip()
            signals, priors = (
                Evidence(index, text, ranking.PRIORS).signals,
                ranking.priors_for(text),
            )
            scores = [
                [getattr(signals[n].get(p), "score", 0) * priors[role_of(p)] for n in NAMES]
                for p in paths
            ]
            rows.append((each, [path in each.right for path in paths], scores))
        return rows

    return Project(Request(root=asked[0].root)).with_index(work, IndexOptions())


def dot(weights, scores):
    return sum(map(float.__mul__, weights, map(float, scores)))


def fitted(rows):
    """Weights that raise the right files' share of a softmax, and are never negative."""
    is_report = rows[0][0].group == "report"
    fixed = {"definition", "notes", "labels"} if is_report else FIXED
    weights = [float(ranking.SIGNALS[name][is_report]) if name in fixed else 0.3 for name in NAMES]
    rows = [each for each in rows if any(each[1])]
    for _ in range(_STEPS):
        slope = [_RIDGE * (0.3 - each) for each in weights]
        for _, right, scores in rows:
            odds = [math.exp(_SHARPNESS * dot(weights, each)) for each in scores]
            everything, good = sum(odds), sum(o for o, r in zip(odds, right, strict=True) if r)
            for odd, is_right, each in zip(odds, right, scores, strict=True):
                pull = (odd / good * is_right - odd / everything) / len(rows)
                if abs(pull) > 1e-6:
                    slope = [total + pull * score for total, score in zip(slope, each, strict=True)]
        steps = zip(NAMES, weights, slope, strict=True)
        weights = [
            old if name in fixed else max(0.0, old + 1.5 * step) for name, old, step in steps
        ]
    return weights


def figures(question, right):
    if question.group == "report":
        return any(right[:1]), any(right[:5])
    gain = sum(1 / math.log2(rank + 2) for rank, each in enumerate(right[:10]) if each)
    return (gain / sum(1 / math.log2(rank + 2) for rank in range(min(len(question.right), 10))),)


def report(rows, pool):
    projects = sorted({each[0].project for each in rows})
    folds = [[each for each in rows if each[0].project != project] for project in projects]
    *held_out, pooled = pool.map(fitted, [*folds, rows])
    print(
        "fitted to all:", {name: round(each, 2) for name, each in zip(NAMES, pooled, strict=True)}
    )
    results = defaultdict(list)
    for question, right, scores in rows:
        weights = held_out[projects.index(question.project)]
        order = sorted(range(len(right)), key=lambda at: -dot(weights, scores[at]))
        for kind, ranked in (
            ("as shipped", right),
            ("cross-validated", [right[at] for at in order]),
        ):
            for group in {question.group, *[question.project] * (question.group == "report")}:
                results[group, kind].append(figures(question, ranked))
    for key, values in sorted(results.items()):
        print(*key, len(values), *(f"{mean(each):.3f}" for each in zip(*values, strict=True)))


def run(scratch):
    by_root = defaultdict(list)
    for each in questions():
        by_root[each.root].append(each)
    with ProcessPoolExecutor() as pool:
        rows = [row for found in pool.map(candidates, by_root.values()) for row in found]
        for is_report in (False, True):
            report([each for each in rows if (each[0].group == "report") == is_report], pool)
