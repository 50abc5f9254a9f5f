"""From a task to the files: the index, with what guides and cards say of them."""

from dataclasses import dataclass, replace

from navguide.app.view_sources import originals
from navguide.code.outline import Declaration
from navguide.core.paths import parent_of
from navguide.overview.project import Project
from navguide.repo.locate import Request
from navguide.search.index import Index
from navguide.search.ranking import rank
from navguide.search.tracking import Effort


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
