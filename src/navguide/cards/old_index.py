"""The committed `index.json`, as a record of what was generated last time."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from navguide.cards.config import parse_json
from navguide.cards.context import meaning_text
from navguide.cards.model import Card
from navguide.cards.vocabulary import KEYS, SCALARS
from navguide.core.changes import has_conflict_markers

CATALOG_HEADER = "llmnav-catalog/1"
DIMENSIONS = ("semantic", "structure", "body")


@dataclass(frozen=True)
class OldIndex:
    """A damaged index counts as none, and is empty."""

    records: dict[str, dict[str, Any]] = field(default_factory=dict)
    hashes: dict[str, str] = field(default_factory=dict)
    paths: dict[str, str] = field(default_factory=dict)
    fingerprints: dict[str, Any] = field(default_factory=dict)
    """Empty if the Node tool wrote it."""

    def card(self, id: str) -> Card:
        """A card with its meaning, and without its text."""
        record = self.records[id]
        listed = {k: [record[k]] if k in SCALARS else record[k] for k in KEYS if record.get(k)}
        values = {key: list(map(str, items)) for key, items in listed.items()}
        return Card(self.paths[id], "", (), values, 1, 1, "", "", "", 1, True, False, None)

    def wrote(self, text: str, new: str) -> bool:
        """Whether a generated file holds nothing that a person put there."""
        if not text.strip() or has_conflict_markers(text):
            return True
        if new.startswith("{"):
            return text.lstrip().startswith("{") and '"cards"' in text
        header, *lines = text.split("\n")
        if not header.startswith(CATALOG_HEADER) or not self.fingerprints:
            return header.startswith(CATALOG_HEADER)
        known = {id for line in lines if (id := line[1:]) in self.records}
        return set(lines) <= set(
            "".join([new, *map(meaning_text, map(self.card, known))]).split("\n")
        )


def read_old_index(text: str | None) -> OldIndex:
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        old = parse_json(text or "")
        records = {str(each["id"]): each for each in old["cards"]}
        return OldIndex(
            records,
            {id: ":".join(each["hashes"][k] for k in DIMENSIONS) for id, each in records.items()},
            {id: str(each["location"]["path"]) for id, each in records.items()},
            dict(old["contractFingerprints"]) if old["generatedBy"] == "navguide" else {},
        )
    return OldIndex()
