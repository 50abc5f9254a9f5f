"""Ranks the files that lack a card by how much they look like a boundary."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from navguide.cards.deck import Deck
from navguide.cards.records import boundaries_of
from navguide.code.languages import card_language_of
from navguide.code.roles import role_of
from navguide.core.paths import parent_of
from navguide.core.text import decode_leniently
from navguide.search.index import SearchIndex

LEVELS = {"high": 60, "medium": 30, "low": 1}
_BARRELS = re.compile(r"(?:^|/)(?:__init__\.py|index\.[cm]?[jt]sx?|lib\.rs|mod\.rs)$")
_UTILITIES = re.compile(
    r"(?:^|/)_?(?:utils?|helpers?|common|shared|compat|types|constants)(?:/|\.\w+$)"
)


@dataclass(frozen=True, slots=True)
class Assessment:
    path: str
    status: str
    """Either "carded", "dismissed", "candidate" or "unremarkable"."""
    score: int
    reasons: list[str]

    @property
    def level(self) -> str:
        return next((level for level, least in LEVELS.items() if self.score >= least), "none")


def assess(deck: Deck, index: SearchIndex) -> tuple[list[Assessment], list[str]]:
    """Assess each file, best candidates first. Also gives the dispositions that are stale."""
    evidence = _Evidence(deck, index)
    carded = {_unit(card.path): card for card in deck.cards if card.scope != "symbol"}
    dispositions = {each["path"]: each["reason"] for each in deck.config["audit"]["dispositions"]}
    assessments = []
    for path in deck.files:
        points = list(evidence.points(path))
        score, reasons = sum(n for n, _ in points), [f"{n:+} {why}" for n, why in points]
        status = "candidate" if score > 0 else "unremarkable"
        if card := carded.get(_unit(path)):
            status, reasons = "carded", [f"covered by {card.id} in {card.path}", *reasons]
        elif status == "candidate" and path in dispositions:
            status, reasons = "dismissed", [dispositions.pop(path), *reasons]
        assessments.append(Assessment(path, status, score, reasons))
    return sorted(assessments, key=lambda each: (-each.score, each.path)), sorted(dispositions)


def _unit(path: str) -> str:
    """Where a directory is one module, as in Go, one card serves all its files."""
    language = card_language_of(path)
    return f"{parent_of(path)}/" if language and language.directory_is_module else path


class _Evidence:
    def __init__(self, deck: Deck, index: SearchIndex) -> None:
        self._index = index
        self._facts = {path: index.facts(path) for path in deck.files}
        self._entries = index.resolver.entry_points()
        self._importers: defaultdict[str, set[str]] = defaultdict(set)
        self._main_files: dict[str, str] = {}
        for path, facts in sorted(self._facts.items(), key=lambda each: len(each[1].declarations)):
            if role_of(path) == "source":
                self._main_files[_unit(path)] = path
                for imported in index.resolver.resolve(path, facts.imports):
                    self._importers[imported].add(path)

    def points(self, path: str) -> Iterator[tuple[int, str]]:
        if (
            role_of(path) not in ("source", "data")
            or path.endswith(".d.ts")
            or path not in self._index.keys
        ):
            yield 0, "not the project's own source"
            return
        if self._main_files.get(_unit(path), path) != path:
            yield 0, f"its package is judged by {self._main_files[_unit(path)]}"
            return
        text = decode_leniently(self._index.snapshot.read(path))
        declared = [each for each in self._facts[path].declarations if each.kind != "variable"]
        importers = self._importers[path]
        barrels = sorted(
            (e for e in importers if self._passes_on(e, path)), key=lambda e: (len(e), e)
        )
        is_go_entry = _unit(path) in self._entries or re.search(r"(?m)^package main\b", text)
        if path in self._entries or is_go_entry:
            yield 50, "a declared entry point"
        elif entry := next((each for each in barrels if each in self._entries), None):
            yield 30, f"exported by the entry point {entry}"
        elif barrels:
            reach = len(self._importers.get(barrels[-1], ()))
            points = min(25, 5 + round(3 * math.log2(1 + reach)))
            yield points, f"exported by {barrels[-1]}, which {reach} import"
        for kind, why in sorted(boundaries_of(path, text).items())[:2] if declared else ():
            yield 20, f"a {kind} boundary, by its {why}"
        if count := len(set(map(_unit, importers))):
            yield min(40, round(8 * math.log2(1 + count))), f"imported by {count}"
        if any(each.visibility == "public" for each in declared):
            yield 5, "has public declarations"
        if len(text) >= 12_000:
            yield 20 if len(text) >= 40_000 else 10, f"{len(text) // 1000} kB"
        if _UTILITIES.search(path):
            yield -30, "a utility, by its name"
        if not declared and _BARRELS.search(path):
            yield -60, "only passes names on"

    def _passes_on(self, importer: str, path: str) -> bool:
        return bool(_BARRELS.search(importer)) and path.startswith(importer.rpartition("/")[0])
