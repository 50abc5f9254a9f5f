"""The one ranker: BM25 over documents with named fields, on SQLite's FTS5."""

import math
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from navguide.search.terms import STOP_WORDS, terms

_MOST_TERMS = 300
_FIRST_LINE_WEIGHT = 3.0


def query_terms(text: str) -> dict[str, float]:
    """Weighted terms. In a long text the first line is taken for its title."""
    title = set(terms(text.strip().partition("\n")[0][:300]).split())
    counts = Counter(terms(text).split())
    telling = {
        t: n for t, n in counts.items() if t not in STOP_WORDS and not (t.isascii() and len(t) < 2)
    }
    weights = {
        term: 1 + math.log(count) + _FIRST_LINE_WEIGHT * (term in title)
        for term, count in (telling or counts).items()
    }
    return dict(sorted(weights.items(), key=lambda each: (-each[1], -len(each[0])))[:_MOST_TERMS])


@dataclass(slots=True)
class Match:
    score: float = 0.0
    terms: list[str] = field(default_factory=list)


class Corpus:
    """Each field is a table of its own, so that it has its own lengths and frequencies."""

    def __init__(self, fields: Iterable[str], database: sqlite3.Connection | None = None) -> None:
        self._database = database or sqlite3.connect(":memory:")
        self._fields = tuple(fields)
        for name in self._fields:
            self._database.execute(
                f"CREATE VIRTUAL TABLE IF NOT EXISTS field_{name}"
                " USING fts5(terms, tokenize='porter unicode61 remove_diacritics 2')"
            )

    def add(self, key: int, fields: Mapping[str, str]) -> None:
        """Each field's text has been through `terms`. An empty field still counts as a document."""
        for name, text in fields.items():
            self._database.execute(
                f"INSERT INTO field_{name}(rowid, terms) VALUES (?, ?)", (key, text)
            )

    def remove(self, first: int, last: int, fields: Iterable[str] | None = None) -> None:
        for name in fields or self._fields:
            statement = f"DELETE FROM field_{name} WHERE rowid BETWEEN ? AND ?"
            self._database.execute(statement, (first, last))

    def matches(self, name: str, query: Mapping[str, float]) -> dict[int, Match]:
        found: defaultdict[int, Match] = defaultdict(Match)
        table = f"field_{name}"
        statement = f"SELECT rowid, -bm25({table}) FROM {table} WHERE {table} MATCH ?"
        (total,) = self._database.execute(f"SELECT count(*) FROM {table}_docsize").fetchone()
        for term, weight in query.items():
            # A term holds only letters and digits, and in quotes even NEAR is no syntax.
            rows = self._database.execute(statement, (f'"{term}"',)).fetchall()
            factor = weight * _idf_correction(total, len(rows))
            for key, score in rows:
                match = found[key]
                match.score += factor * score
                match.terms.append(term)
        return found

    def rank(self, weights: Mapping[str, float], query: Mapping[str, float]) -> dict[int, Match]:
        """The weighted sum over fields. Each match's terms read "field: term, term"."""
        total: defaultdict[int, Match] = defaultdict(Match)
        for name, weight in weights.items():
            for key, match in self.matches(name, query).items():
                total[key].score += weight * match.score
                total[key].terms.append(f"{name}: {', '.join(match.terms[:4])}")
        return total

    def knows(self, name: str, term: str) -> bool:
        statement = f"SELECT 1 FROM field_{name} WHERE field_{name} MATCH ? LIMIT 1"
        return bool(self._database.execute(statement, (f'"{term}"',)).fetchone())


def _idf_correction(total: int, holders: int) -> float:
    """FTS5 gives no weight to a term in half the documents, which cripples a small corpus."""
    odds = (total - holders + 0.5) / (holders + 0.5)
    return math.log(1 + odds) / (math.log(odds) if odds > 1 else 1e-6)
