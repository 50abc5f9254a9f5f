"""From a task to the files: the index, with what guides and cards say of them."""

from dataclasses import dataclass, replace

from navguide.app.view_sources import originals
from navguide.code.outline import Declaration, Outline
from navguide.core.errors import NavguideError
from navguide.core.paths import parent_of
from navguide.core.text import normalized
from navguide.overview.project import Project
from navguide.repo.locate import Request
from navguide.search.index import MAX_BYTES, SearchIndex, read_outline
from navguide.search.ranking import rank
from navguide.search.tracking import IndexOptions


@dataclass(frozen=True, slots=True)
class FileResult:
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


def find(request: Request, text: str, top: int, options: IndexOptions) -> list[FileResult]:
    project = Project(request)
    comments = project.comments()

    def search(index: SearchIndex) -> list[FileResult]:
        index.annotate(_notes(comments, index))
        results = []
        for hit in rank(index, text, top):
            facts = index.facts(hit.path)
            label = facts.labels[0][1] if facts.labels else ""
            description = comments.get(hit.path) or label or facts.summary
            results.append(
                FileResult(hit.path, hit.score, description, hit.declarations, hit.reasons)
            )
        return results

    results = project.with_index(search, options)
    sources = originals(project.snapshot.root, (each.path for each in results))
    return [replace(each, original=sources.get(each.path)) for each in results]


def _notes(comments: dict[str, str], index: SearchIndex) -> dict[str, str]:
    """A file without a comment of its own is known by that of the nearest directory."""
    notes = {}
    for path in index.keys if comments else ():
        owner = path
        while owner and owner not in comments:
            owner = parent_of(owner)
        if owner:
            notes[path] = comments[owner]
    return notes


def outline_of(request: Request, path: str) -> Outline:
    data = request.project_tree().read(path)
    if len(data) > MAX_BYTES or b"\0" in data:
        raise NavguideError(f"'{path}' is binary or larger than 1 MiB")
    return read_outline(path, normalized(data.decode(errors="replace")), parse=True)
