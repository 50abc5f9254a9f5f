"""Ranks an index's files for a text, by a weighted sum of several kinds of evidence."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from navguide.code.outline import Declaration
from navguide.code.roles import Role, role_of
from navguide.search.corpus import Match, query_terms
from navguide.search.index import FIELDS, PASSAGES_PER_FILE, SearchIndex, passage_owners
from navguide.search.mentions import Mentions, without_frame_paths


class Signal(NamedTuple):
    weight: float
    label: str
    is_relative: bool = True
    """Whether it is scaled so that the best file has 1."""


SIGNALS = {
    "mention": Signal(1.2, "named", is_relative=False),
    "frame": Signal(0.5, "traceback", is_relative=False),
    "symbol": Signal(0.2, "declares"),
    "notes": Signal(1.5, "guide"),
    "labels": Signal(1.2, "card"),
    "about": Signal(0.1, "summary"),
    "path": Signal(0.4, "path"),
    "names": Signal(0.2, "declarations"),
    "passage": Signal(0.9, ""),
    "body": Signal(1.0, "text"),
}
_IMPORT_SHARE = 0.1
_PRIORS: dict[Role, float] = {
    "source": 1.0, "data": 0.55, "example": 0.5, "test": 0.4, "docs": 0.4, "vendored": 0.35
}  # fmt: skip
_ASKS_FOR: dict[Role, str] = {
    "test": r"tests?|specs?|fixtures?",
    "docs": r"docs?|documentation|documented|readme|changelog|tutorial|manual",
    "example": r"examples?|samples?|demos?|benchmarks?",
    "vendored": r"vendor(?:ed)?|third.party",
    "data": r"config(?:uration)?|translations?|locale|templates?|css|html|yaml|json|toml|workflow",
}
_MAX_CHARACTERS = 200_000


@dataclass(frozen=True, slots=True)
class FileHit:
    path: str
    score: float
    declarations: tuple[Declaration, ...]
    reasons: tuple[str, ...]


def rank(index: SearchIndex, text: str, top: int) -> list[FileHit]:
    text = text[:_MAX_CHARACTERS]
    evidence, passages = gather(index, text)
    priors = priors_for(text)
    totals: defaultdict[str, float] = defaultdict(float)
    for name, matches in evidence.items():
        # A bug report mentions many names. A query of one identifier asks for that one.
        is_sought = name == "symbol" and len(text.split()) <= 2
        for path, match in matches.items():
            totals[path] += (1 if is_sought else SIGNALS[name].weight) * match.score
    importers = _pass_on_to_imports(index, totals)
    scores = {}
    for path, total in totals.items():
        is_named = path in evidence["mention"] and "\n" not in text.strip()
        scores[path] = round(total * (1 if is_named else priors[role_of(path)]), 6)
    hits = []
    for path in sorted(scores, key=lambda path: (-scores[path], path))[:top]:
        reasons = [
            f"{signal.label}: {', '.join(dict.fromkeys(evidence[name][path].terms[:4]))}"
            for name, signal in SIGNALS.items()
            if signal.label and path in evidence[name]
        ]
        reasons += [f"imported by {importers[path]}"] if path in importers else []
        owners = passage_owners(index.facts(path).declarations)
        named = evidence["symbol"].get(path, Match()).terms
        strengths = {
            n: s * (2 if owners[n].own_name in named else 1) for n, s in passages[path].items()
        }
        best = sorted(strengths, key=lambda number: (-strengths[number], number))[:3]
        hits.append(FileHit(path, scores[path], tuple(owners[n] for n in best), tuple(reasons)))
    return hits


def gather(
    index: SearchIndex, text: str
) -> tuple[dict[str, dict[str, Match]], defaultdict[str, dict[int, float]]]:
    """Each signal's matches by path, and the score of each matching passage."""
    by_field = index.corpus.matches(query_terms(without_frame_paths(text)))
    evidence = {
        name: {index.paths[key]: match for key, match in by_field[name].items()} for name in FIELDS
    }
    passages: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for key, match in by_field["passage"].items():
        passages[index.paths[key // PASSAGES_PER_FILE]][key % PASSAGES_PER_FILE] = match.score
    evidence["passage"] = {path: Match(max(found.values())) for path, found in passages.items()}
    mentions = Mentions(index, text)
    evidence |= {
        "mention": mentions.paths(),
        "frame": mentions.frames(),
        "symbol": mentions.symbols(),
    }
    weights = {path: _PRIORS[role_of(path)] for path in set().union(*evidence.values())}
    best = {
        name: max((match.score * weights[path] for path, match in matches.items()), default=1)
        for name, matches in evidence.items()
    }
    # One chance word in a short description must not count as a full match.
    for name in ("notes", "labels", "about"):
        best[name] = max(best[name], best["body"] / 2)
    for name, matches in evidence.items():
        for match in matches.values() if SIGNALS[name].is_relative else ():
            match.score = min(match.score / best[name], 1.25)
    return evidence, passages


def priors_for(text: str) -> dict[Role, float]:
    """A short query that says "tests" wants them; in a report's title it is only a hint."""
    title, _, rest = text.strip().partition("\n")
    priors = dict(_PRIORS)
    for role, words in _ASKS_FOR.items():
        if re.search(rf"\b(?:{words})\b", title[:300], re.IGNORECASE):
            priors[role] = 0.6 if rest else 0.9 if role == "data" else 2.0
    return priors


def _pass_on_to_imports(index: SearchIndex, totals: dict[str, float]) -> dict[str, str]:
    """Raise the files that the top files import. Gives the best importer of each."""
    importers: dict[str, str] = {}
    leaders = sorted(totals.items(), key=lambda each: (-each[1], each[0]))[:5]
    for path, total in leaders:
        imported = index.resolver.resolve(path, index.facts(path).imports)
        for each in imported:
            totals[each] += _IMPORT_SHARE * total / max(2, len(imported))
            importers.setdefault(each, path)
    return importers
