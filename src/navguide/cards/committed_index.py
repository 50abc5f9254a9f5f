"""The committed `index.json`, as a record of what was generated last time."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from navguide.cards.config import parse_json
from navguide.cards.context import meaning_text
from navguide.cards.model import Card
from navguide.cards.records import digest, structure_digest
from navguide.cards.vocabulary import KEYS, SCALARS
from navguide.core.changes import has_conflict_markers

CATALOG_HEADER = "llmnav-catalog/1"
_CATALOG_HEADER_LINE = re.compile(rf"{CATALOG_HEADER} repository=[\w-]+ catalog=[\w.-]+")
DIMENSIONS = ("semantic", "structure", "body")


@dataclass(frozen=True)
class CommittedIndex:
    """A damaged index counts as none, and is empty."""

    records: dict[str, dict[str, Any]] = field(default_factory=dict)
    hashes: dict[str, str] = field(default_factory=dict)
    paths: dict[str, str] = field(default_factory=dict)
    fingerprints: dict[str, Any] = field(default_factory=dict)
    """Empty if the Node tool wrote it."""
    members: frozenset[str] = frozenset()
    """The keys at the top of the file."""

    def card(self, id: str) -> Card:
        """A card with its meaning, and without its text."""
        record = self.records[id]
        listed = {k: [record[k]] if k in SCALARS else record[k] for k in KEYS if record.get(k)}
        values = {key: list(map(str, items)) for key, items in listed.items()}
        return Card(self.paths[id], "", (), values, 1, 1, "", "", "", 1, True, False, None)

    def wrote_index(self, text: str, new: str) -> bool:
        """Whether `index.json`, read as this object, holds nothing that a person put there."""
        if not text.strip() or has_conflict_markers(text):
            return True
        if not self.members:
            return False
        if not self.fingerprints:  # The Node tool's index, whose hashes we cannot work out.
            return True
        wanted = read_committed_index(new)
        return self.members == wanted.members and all(
            _is_generated(record, wanted.records.get(id, {})) for id, record in self.records.items()
        )

    def wrote_catalog(self, text: str, new: str) -> bool:
        """Whether a catalog holds only the cards as they were generated, or as they are now."""
        if not text.strip() or has_conflict_markers(text):
            return True
        if self.members and not self.fingerprints:  # The Node tool has a layout of its own.
            return text.startswith(CATALOG_HEADER)
        header, *blocks = _blocks(text)
        if not _CATALOG_HEADER_LINE.fullmatch(header):
            return False
        ids = (block.partition("\n")[0][1:] for block in blocks)
        then = (meaning_text(self.card(id)).strip("\n") for id in ids if id in self.records)
        return set(blocks) <= {*then, *_blocks(new)}


def _blocks(catalog: str) -> list[str]:
    return catalog.strip("\n").split("\n\n")


def _is_generated(record: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether a record fits its own hashes. An edit that the new record repeats loses nothing."""
    derived = ("imports", "boundaries", "location", "hashes")
    actual = {
        "semantic": digest({key: value for key, value in record.items() if key not in derived}),
        "structure": structure_digest(record),
    }
    return all(
        value in (record["hashes"][name], new.get("hashes", {}).get(name))
        for name, value in actual.items()
    )


def read_committed_index(text: str | None) -> CommittedIndex:
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        old = parse_json(text or "")
        records = {str(each["id"]): each for each in old["cards"]}
        return CommittedIndex(
            records,
            {id: ":".join(each["hashes"][k] for k in DIMENSIONS) for id, each in records.items()},
            {id: str(each["location"]["path"]) for id, each in records.items()},
            dict(old["contractFingerprints"]) if old["generatedBy"] == "navguide" else {},
            frozenset(old),
        )
    return CommittedIndex()
