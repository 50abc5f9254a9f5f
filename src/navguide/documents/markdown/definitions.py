"""Joins each link definition with the links that use it, so that one repair changes them all."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from markdown_it.common.utils import normalizeReference

from navguide.documents.fragments import Fragment


class Label(NamedTuple):
    """One place where a label is written: in a link, or in its definition."""

    written: str
    fragments: list[Fragment]
    """Its prose and its code spans."""
    is_off: bool


class Definitions:
    """No label is a fragment by itself, because an edit to one label alone would break its link."""

    def __init__(self) -> None:
        self._definitions: list[tuple[Label, Fragment]] = []
        self._labels: dict[str, list[Label]] = defaultdict(list)
        self._texts: dict[str, list[Fragment]] = defaultdict(list)

    def add_definition(self, label: Label, target: Fragment) -> None:
        self._definitions.append((label, target))

    def add_use(self, label: Label, text: list[Fragment]) -> None:
        """`text` has the fragments of a link's text, if that text is not the label itself."""
        key = normalizeReference(label.written)
        self._labels[key].append(label)
        self._texts[key] += text

    def links(self) -> Iterator[Fragment]:
        """Each definition's target. Of two definitions of a label, the first one has the uses."""
        for label, target in self._definitions:
            key = normalizeReference(label.written)
            labels = [label, *self._labels.pop(key, [])]
            parts = self._texts.pop(key, [])
            if _can_be_edited_alike(labels):
                parts += (fragment for place in labels for fragment in place.fragments)
            if not label.is_off:
                yield replace(target, parts=tuple(parts))


def _can_be_edited_alike(labels: list[Label]) -> bool:
    """`[DB.py]` uses the definition of `[db.py]`, but a repair would find only one of the two."""
    spellings = {tuple(label.written.split()) for label in labels}
    return len(spellings) == 1 and not any(label.is_off for label in labels)
