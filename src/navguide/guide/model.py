"""A parsed guide, as immutable values."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from navguide.core.diagnostics import Span
from navguide.core.paths import join


@dataclass(frozen=True, slots=True)
class File:
    """A path relative to its parent item, with quotes and escapes resolved."""

    path: str
    span: Span


@dataclass(frozen=True, slots=True)
class Directory:
    """Like a file, but written with a final slash. `path` does not include it."""

    path: str
    span: Span


@dataclass(frozen=True, slots=True)
class Option:
    text: str
    span: Span


@dataclass(frozen=True, slots=True)
class ChoiceList:
    """Several paths on one line, as in `Foo[.h, .cpp]`."""

    prefix: str
    options: tuple[Option, ...]
    suffix: str
    span: Span

    @property
    def expansions(self) -> tuple[File | Directory, ...]:
        """One item per option, each with that option's span."""
        return tuple(
            file_or_directory(self.prefix + option.text + self.suffix, option.span)
            for option in self.options
        )


@dataclass(frozen=True, slots=True)
class Placeholder:
    """`...`, which stands for entries that the guide leaves out."""

    span: Span


Item = File | Directory | ChoiceList | Placeholder


@dataclass(frozen=True, slots=True)
class Line:
    """A line of the block. `depth` is 0 at the top; `item` is None if the line has a fault."""

    number: int
    text: str
    depth: int
    item: Item | None
    comment: str | None

    @property
    def targets(self) -> tuple[File | Directory, ...]:
        """The files and directories that the line names, relative to its parent."""
        item = self.item
        if isinstance(item, (File, Directory)):
            return (item,)
        return item.expansions if isinstance(item, ChoiceList) else ()


@dataclass(frozen=True, slots=True)
class GuideEntry:
    """A path with all that stands under it, and nothing of how it was written."""

    path: str
    """From its parent. A directory's ends in "/", and a placeholder's is "..."."""
    comment: str | None = None
    children: tuple["GuideEntry", ...] = ()


@dataclass(frozen=True, slots=True)
class Guide:
    """The block of a document. `lines` holds every line between the markers, in order."""

    lines: tuple[Line, ...] = ()
    opener: Span | None = None
    closer: Span | None = None
    ignored: bool = False

    def descendants(self, line: Line) -> tuple[Line, ...]:
        """The lines nested under one line, at any depth."""
        following = range(line.number - self.lines[0].number + 1, len(self.lines))
        later = (self.lines[index] for index in following)
        return tuple(takewhile(lambda each: each.depth > line.depth, later))

    def entries(self) -> tuple[GuideEntry, ...]:
        """The lines, nested. A choice list gives an entry for each option, and a bad line none."""
        below: dict[int, list[GuideEntry]] = {}
        for line in reversed([each for each in self.lines if each.item]):
            children = tuple(reversed(below.pop(line.depth + 1, [])))
            paths = [each.path + "/" * isinstance(each, Directory) for each in line.targets] or [
                "..."
            ]
            below.setdefault(line.depth, []).extend(
                GuideEntry(e, line.comment, children) for e in reversed(paths)
            )
        return tuple(reversed(below.get(0, [])))

    def paths(self) -> Iterator[tuple[str, File | Directory, Line]]:
        """Each path that the guide names, relative to the root, with its item and its line."""
        for line, parents in self.with_parents():
            targets = line.targets
            for parent in parents:
                for target in targets:
                    yield f"{parent}/{target.path}" if parent else target.path, target, line

    def with_parents(self) -> Iterator[tuple[Line, list[str]]]:
        """Each line with the directories it lies in: several below a choice list."""
        levels = [[""]]
        previous = None
        for line in self.lines:
            if previous and line.depth >= len(levels):
                names = [each.path for each in previous.targets if isinstance(each, Directory)]
                levels.append([join(parent, name) for parent in levels[-1] for name in names])
                levels += [[]] * (line.depth + 1 - len(levels))
            elif line.depth < len(levels) - 1:
                del levels[line.depth + 1 :]
            yield line, levels[-1]
            previous = line


def line_at(guide: Guide, number: int) -> Line | None:
    index = number - guide.lines[0].number if guide.lines else -1
    return guide.lines[index] if 0 <= index < len(guide.lines) else None


def file_or_directory(path: str, span: Span) -> File | Directory:
    return Directory(path[:-1], span) if path.endswith("/") else File(path, span)
