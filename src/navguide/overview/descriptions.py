"""One phrase for a path, taken from what people have already written of it."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property

from navguide.checks.runner import read_document
from navguide.code import summaries
from navguide.core.faults import InputRejected
from navguide.core.paths import join, name_of, parent_of
from navguide.documents.markdown import is_markdown
from navguide.overview.phrases import phrase
from navguide.overview.survey import PathSummary, Survey
from navguide.references.drawn_trees import read_trees
from navguide.references.groups import is_main_document
from navguide.repo.manifests import parse_manifest
from navguide.repo.repository import Repository

_MAX_DOCUMENTS = 20
_MAX_REPEATS = 2
"""What more files say is a header that they all have."""
_MANIFESTS = {
    "package.json": ("description",),
    "pyproject.toml": ("project", "description"),
    "Cargo.toml": ("package", "description"),
}
_KNOWN_BY_NAME = re.compile(
    r"(?i)(?:readme|licen[cs]e|changelog|contributing|code_of_conduct|security|agents|claude)\b"
)


class Descriptions:
    def __init__(self, survey: Survey, repository: Repository) -> None:
        self._survey = survey
        self._repository = repository
        self.of = cache(self._of)

    def _of(self, path: str) -> str:
        """Empty if nobody has said anything worth a comment."""
        place = self._survey.places.get(path)
        phrases = (phrase(each, path) for each in self._said(place) if each) if place else ()
        return next(filter(None, phrases), "")

    def _said(self, place: PathSummary) -> Iterator[str]:
        yield self.drawn.get(place.path, "")
        if place.children is not None:
            yield from self._of_directory(place, place.children)
            return
        if _KNOWN_BY_NAME.match(name_of(place.path)):
            return
        elif is_markdown(place.path):
            yield from re.findall(r"(?m)^# +(.*)", self._repository.text(place.path)[:2000])[:1]
            return
        yield from (each for each in place.said if self._repeats[each] <= _MAX_REPEATS)

    def _of_directory(self, place: PathSummary, children: list[PathSummary]) -> Iterator[str]:
        # What follows a README's second heading is about that section.
        readmes = [each for each in children if each.name.lower().startswith("readme")]
        heads = (
            "".join(re.split(r"(?m)^#+ .*", self._repository.text(each.path), maxsplit=2)[:2])
            for each in readmes
        )
        late = {text for each in readmes for text in each.said} - set(
            map(summaries.of_prose, heads)
        )
        sources = (text for each in children if each.name == "src/" for text in each.said)
        said = (*self._of_manifests(place.path), *place.said, *sources)
        return (each for each in said if each not in late and self._repeats[each] <= _MAX_REPEATS)

    @cached_property
    def drawn(self) -> dict[str, str]:
        """The paths that the project's own trees name, each with its description."""
        documents = (path for path in self._survey.places if is_main_document(path))
        found: dict[str, str] = {}
        for path in sorted(documents, key=lambda each: each.count("/"))[:_MAX_DOCUMENTS]:
            with suppress(InputRejected):
                for tree in read_trees(read_document(self._repository, path)[0], self._repository):
                    for entry, outcome in zip(tree.entries, tree.matches, strict=False):
                        if (
                            outcome.state == "found"
                            and not tree.skipped
                            and not found.get(outcome.path)
                        ):
                            found[outcome.path] = entry.description
        return found

    @cached_property
    def _repeats(self) -> Counter[str]:
        files = (each for each in self._survey.places.values() if each.children is None)
        packages = (
            parent_of(each) for name in _MANIFESTS for each in self._repository.names.named(name)
        )
        declared = (text for each in packages for text in self._of_manifests(each))
        return Counter(text for each in files for text in each.said) | Counter(declared)

    def _of_manifests(self, directory: str) -> Iterator[str]:
        for name, keys in _MANIFESTS.items():
            manifest = parse_manifest(name, self._repository.text(join(directory, name)).encode())
            if manifest and isinstance(description := manifest.get(*keys), str):
                yield description
