"""Writes the most important paths as the lines of a guide, within a budget."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from navguide.code.roles import role_of
from navguide.core.paths import name_of
from navguide.guide.quoting import spell
from navguide.overview.survey import PathSummary

_PLAIN = re.compile(r"(\w[\w.-]*?)((?:\.\w+)?)")
_USUAL = re.compile(r"(?i)src|sources|main|java|tests?|lib\.rs|mod\.rs|__init__\.py|package\.swift")
_MOST_IN_A_LIST = 5
_SHORTEST_LINE = 2


def within_budget(
    root: PathSummary,
    ranked: Iterable[PathSummary],
    describe: Callable[[str], str],
    characters: int,
    indent: int,
) -> str:
    """As many of the first paths as fit. Empty if none does."""
    paths = [each.path for each in islice(ranked, characters // _SHORTEST_LINE)]

    def text(count: int) -> str:
        return "".join(_Lines(set(paths[:count]), describe, indent).under(root, 0))

    # Doubling first, so that a large project is never described whole.
    most = 1
    while most < len(paths) and len(text(most)) <= characters:
        most *= 2
    count = (
        bisect_right(range(min(most, len(paths)) + 1), characters, key=lambda each: len(text(each)))
        - 1
    )
    return text(max(count, 0))


class _Lines:
    def __init__(self, chosen: set[str], describe: Callable[[str], str], indent: int) -> None:
        self._chosen = chosen
        self._describe = describe
        self._indent = indent

    def under(self, parent: PathSummary, depth: int, said: str = "") -> Iterator[str]:
        children = parent.children or []
        listed = sorted(
            filter(self._is_listed, children),
            key=lambda e: (e.children is None, e.name.lower()),
        )
        margin = " " * (self._indent * depth) + "- "
        for place in (each for each in listed if each.children is not None):
            name, comment = name_of(place.path), self._describe(place.path)
            # A directory that only leads to another shares its line.
            while not comment and (only := self._only_directory(place)):
                place, name, comment = (
                    only,
                    f"{name}/{name_of(only.path)}",
                    self._describe(only.path),
                )
            yield _line(margin + spell(name, directory=True), "" if comment == said else comment)
            yield from self.under(place, depth + 1, comment)
        for item, comment in self._files([each for each in listed if each.children is None]):
            yield _line(margin + item, "" if comment == said else comment)
        if listed and any(not self._is_listed(each) and _is_missed(each) for each in children):
            yield _line(f"{margin}...", "")

    def _is_listed(self, place: PathSummary) -> bool:
        """What every package has gets a line only on the way to something else."""
        if place.path not in self._chosen:
            return False
        is_usual = "/" in place.path and _USUAL.fullmatch(name_of(place.path))
        return not is_usual or any(map(self._is_listed, place.children or ()))

    def _only_directory(self, place: PathSummary) -> PathSummary | None:
        children = place.children or []
        only = children if len(children) == 1 else list(filter(self._is_listed, children))
        return only[0] if len(only) == 1 and only[0].children is not None else None

    def _files(self, files: list[PathSummary]) -> list[tuple[str, str]]:
        """A header and its source share a line, and so do files of one kind with no comment."""
        twins: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        lines = []
        for each in files:
            if parts := _PLAIN.fullmatch(each.name):
                twins[parts[1], self._describe(each.path)].append(parts[2])
            else:
                lines.append((spell(each.name), self._describe(each.path)))
        alike: defaultdict[str, list[str]] = defaultdict(list)
        for (stem, comment), extensions in twins.items():
            if comment or extensions[1:] or not extensions[0]:
                lines.append((stem + _choice(extensions), comment))
            else:
                alike[extensions[0]].append(stem)
        for extension, stems in alike.items():
            size = _MOST_IN_A_LIST if len(stems) > 2 else 1
            lines += (
                (_choice(stems[at : at + size]) + extension, "")
                for at in range(0, len(stems), size)
            )
        return sorted(lines, key=lambda line: (line[0][0] == "[", line[0].lower()))


def _is_missed(place: PathSummary) -> bool:
    """Nobody needs telling that a package has its tests and its `__init__.py`."""
    return role_of(place.path) != "test" and not place.name.startswith((".", "__init__", "mod.rs"))


def _choice(options: list[str]) -> str:
    return f"[{', '.join(options)}]" if options[1:] else options[0]


def _line(item: str, comment: str) -> str:
    return f"{item} # {comment}\n" if comment else f"{item}\n"
