"""Orders a project's paths by how much a newcomer needs to know of them."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping

from navguide.code.roles import is_program, role_of
from navguide.core.paths import name_of
from navguide.overview.survey import PathSummary

_ENTRY_POINT = re.compile(
    r"(?i)(?:main|__main__|cli|app|server|lib|index|program)\.\w+|\w+(?:App|Application)\.\w+"
)
_LANDMARK = re.compile(
    r"(?i)readme\.\w+|package\.json|pyproject\.toml|cargo\.toml|go\.mod|pom\.xml|build\.\w+(?:\.kts)?"
    r"|cmakelists\.txt|makefile|justfile|dockerfile|gemfile|composer\.json|requirements\.txt"
)
_CLOSED = re.compile(
    r"(?i)_*(?:fixtures|testdata|snapshots|cassettes|mocks|assets|images?|img|icons|fonts|locales?"
    r"|translations|migrations|migrate|vendor|third[-_]?party|dist|generated)_*"
    r"|.*\.(?:xc\w+|lproj)"
)
"""A directory whose one line says enough."""
_FOLDED = re.compile(
    r"(?i:_*(?:tests?|specs?|e2e|static|public|examples?|samples?|bench\w*|docs?)_*"
    r"|.*[._-]tests?)|.*[a-z]Tests"
)
"""The same, until little else is left to list."""
_NOISE = re.compile(
    r"(?i).*(?:[.-]lock(?:\.\w+)?|\.designer\.cs|\.sum|\.png|\.jpe?g|\.svg|\.ico|\.gif)"
    r"|licen[cs]e.*|code_of_conduct.*"
)
_ROLES = {"source": 1.0, "docs": 0.3, "test": 0.15, "example": 0.3, "data": 0.2, "vendored": 0.02}
_PER_LEVEL, _WHEN_FOLDED, _PER_SIBLING = 0.7, 0.25, 0.97
_LEAST_LOOK_ALIKES = 6
_LEAST_SCORE = 0.1
"""Below this a path is left out, however much room there is."""


class Importance:
    def __init__(self, changes: Mapping[str, int], drawn: Container[str]) -> None:
        """`changes` counts recent commits by file. `drawn` has what people have listed."""
        self._changes = changes
        self._drawn = drawn
        self._scores: dict[str, float] = {}

    def ranked(self, root: PathSummary) -> Iterator[PathSummary]:
        """The most needed first, and each after its parent."""
        waiting: list[tuple[float, str, float, PathSummary]] = []
        place, reach = root, 1.0
        while True:
            is_closed = _CLOSED.fullmatch(name_of(place.path))
            for child, share in self._shares([] if is_closed else place.children or []):
                entry = (-self._score(child) * share * reach, child.path, reach * share**0.5, child)
                heapq.heappush(waiting, entry)
            if not waiting:
                return
            _, _, reach, place = heapq.heappop(waiting)
            yield place
            # A level that offers no choice, as in `src/main/java`, costs nothing.
            reach *= _PER_LEVEL if len(place.children or ()) > 1 else 1
            reach *= _WHEN_FOLDED if _FOLDED.fullmatch(name_of(place.path)) else 1

    def _shares(self, children: list[PathSummary]) -> Iterator[tuple[PathSummary, float]]:
        """Each further sibling says less, and one member of a series stands for all."""
        shapes = Counter(map(_shape, children))
        seen: Counter[str] = Counter()
        for rank, child in enumerate(
            sorted(children, key=lambda each: (-self._score(each), each.path))
        ):
            shape = _shape(child)
            is_in_series = shapes[shape] >= _LEAST_LOOK_ALIKES and not child.importers
            seen[shape] += 1
            if self._score(child) < _LEAST_SCORE:
                break
            if not is_in_series or (seen[shape] == 1 and role_of(child.path) == "source"):
                yield child, _PER_SIBLING**rank

    def _score(self, place: PathSummary) -> float:
        if place.path not in self._scores:
            own = (
                self._of_file(place)
                if place.children is None
                else self._of_directory(place, place.children)
            )
            own *= (
                1.25 if place.said else 1 if place.children is not None else 0.85
            )  # A line with a comment is worth more.
            is_hidden = name_of(place.path).startswith(".")
            own *= 0.1 if is_hidden and place.path != ".github" else 1
            self._scores[place.path] = (
                own * (0.2 if is_hidden else 1) * (1.5 if place.path in self._drawn else 1)
            )
        return self._scores[place.path]

    def _of_file(self, place: PathSummary) -> float:
        name, role = name_of(place.path), role_of(place.path)
        if _NOISE.fullmatch(name):
            return 0.01
        if _LANDMARK.fullmatch(name) and "/" not in place.path:
            return 2.0
        use = 0.6 * math.log2(1 + len(place.importers)) + 0.3 * math.log2(1 + len(place.imports))
        work = 0.4 * math.log2(1 + self._changes.get(place.path, 0))
        substance = 0.3 * math.log2(1 + len(place.declarations))
        is_entry = bool(_ENTRY_POINT.fullmatch(name)) and is_program(name) and name[:5] != "index"
        # These stand for their directory, which is listed already.
        is_front = (
            name.startswith(("__init__.", "index.", "mod.", "doc.go")) and place.path.count("/") > 1
        )
        is_setting = ".config." in name or name.endswith(".d.ts")
        return (
            _ROLES[role]
            * (1 + use + work + substance + 1.5 * is_entry)
            * (0.4 if is_front or is_setting else 1)
        )

    def _of_directory(self, place: PathSummary, children: list[PathSummary]) -> float:
        scores = sorted(map(self._score, children), reverse=True)
        own = max(scores, default=0) + (0.4 if "/" in place.path else 0.6) * math.log2(
            1 + sum(scores[1:20])
        )
        # What stands at the top is worth its line, whatever is in it.
        return own if "/" in place.path else max(own, 3.0)


def _shape(place: PathSummary) -> str:
    """The same for `step1.py` and `step2.py`, or for `README.de.md` and `README.fr.md`."""
    name = re.sub(r"(?<=[._-])[a-z]{2}(?:[-_][A-Z]{2})?(?=\.)", "", place.name)
    return re.sub(r"\d.*?(?=\.\w+$|/|$)", "0", name)
