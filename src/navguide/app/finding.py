"""From a task to the files: the index, with what guides and cards say of them."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from navguide.app.locate import GUIDE_NAME, Request, locate
from navguide.app.originals import originals
from navguide.core.faults import Refusal
from navguide.core.paths import join, parent_of, within
from navguide.core.snapshot import Subtree
from navguide.core.walk import Entry, walk
from navguide.search.index import Index, Label
from navguide.search.languages import can_outline
from navguide.search.outline import Declaration, Outline
from navguide.search.ranking import rank
from navguide.search.roles import role_of
from navguide.search.store import with_store
from navguide.search.tracking import Effort

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Found:
    path: str
    score: float
    description: str
    declarations: tuple[Declaration, ...]
    reasons: tuple[str, ...]
    original: str | None = None

    def as_object(self) -> dict[str, object]:
        declarations = [
            {"name": each.name, "kind": each.kind, "line": each.line, "signature": each.signature}
            for each in self.declarations
        ]
        return {
            "path": self.path,
            "score": self.score,
            "description": self.description,
            "declarations": declarations,
            "reasons": list(self.reasons),
            **({"original": self.original} if self.original else {}),
        }


class Project:
    """A whole project: the root that was given, else the repository around the start."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.snapshot = request.project_tree()
        self.entries: list[Entry] = list(walk(self.snapshot, request.rules(self.snapshot.root)))

    def with_index(self, work: Callable[[Index], Result], effort: Effort) -> Result:
        files = [
            each.path for each in self.entries if each.kind == "file" and each.name != GUIDE_NAME
        ]
        return with_store(
            "index",
            self.snapshot.root,
            lambda database: work(Index(database, self.snapshot, files, _labels, effort)),
        )

    def comments(self) -> dict[str, str]:
        """What the guides say of each path. The nearest guide wins."""
        return dict(self._commented_paths())

    def _commented_paths(self) -> Iterator[tuple[str, str]]:
        root = self.snapshot.root
        location = locate(replace(self.request, start=root))
        own = within(root, self.request.real(location.guide))
        nested = [e.path for e in self.entries if e.name == GUIDE_NAME and e.path != own]
        if not (nested or os.path.lexists(location.guide)):
            return
        from navguide.app.reading import read_from_disk, read_from_snapshot

        guides = [(self.request.real(location.root), read_from_disk(location, self.request).guide)]
        for home in sorted(map(parent_of, nested), key=len):
            document = read_from_snapshot(Subtree(self.snapshot, home), GUIDE_NAME, GUIDE_NAME)
            guides.append((os.path.join(root, home), document.guide))
        for home, guide in guides:
            for path, _, line in guide.paths():
                if line.comment and (inside := within(root, os.path.normpath(join(home, path)))):
                    yield inside, line.comment


def find(request: Request, text: str, top: int, effort: Effort) -> list[Found]:
    project = Project(request)
    comments = project.comments()

    def search(index: Index) -> list[Found]:
        index.annotate(_notes(comments, index))
        results = []
        for hit in rank(index, text, top):
            facts = index.facts(hit.path)
            label = facts.labels[0][1] if facts.labels else ""
            description = comments.get(hit.path) or label or facts.summary
            results.append(Found(hit.path, hit.score, description, hit.declarations, hit.reasons))
        return results

    results = project.with_index(search, effort)
    sources = originals(project.snapshot.root, (each.path for each in results))
    return [replace(each, original=sources.get(each.path)) for each in results]


def _notes(comments: dict[str, str], index: Index) -> dict[str, str]:
    """A file without a comment of its own is known by that of the nearest directory."""
    notes = {}
    for path in index.keys if comments else ():
        speaker = path
        while speaker and speaker not in comments:
            speaker = parent_of(speaker)
        if speaker:
            notes[path] = comments[speaker]
    return notes


def _labels(path: str, text: str, outline: Outline) -> list[Label]:
    """A file's cards, those about the whole file first."""
    if "llmnav/" not in text or role_of(path) == "docs" or not can_outline():
        return []
    from navguide.cards.source import read_source

    try:
        cards = read_source(path, text, outline).cards
    except Refusal:
        return []
    keys = ("owns", "search", "invariant")
    return [
        (card.id, card.role, " ".join(item for key in keys for item in card.items(key)))
        for card in sorted(cards, key=lambda card: card.scope == "symbol")
    ]
