"""The pieces into which a format's reader cuts a document. Nothing after it knows the format."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from navguide.core.diagnostics import Span

Role = Literal[
    "prose",
    "code span",
    "bold",
    "term",
    "link",
    "label",
    "module",
    "commands",
    "sample",
    "data",
    "listing",
    "rule globs",
    "pattern",
    "setting path",
    "output",
]
"""What a fragment is to its reader.

- "prose" is a paragraph, a heading or a table's cell. Its code and its addresses are blanked out.
- "bold" is one word in bold. It is a "term" if it opens an item of a list or a cell.
- "link" is the target of a link or an image.
- "label" is text in brackets that would make a link or a footnote, if the document defined it.
- "module" is the relative path in an `import` statement of the document itself, as in MDX.
- "commands" is a block for a shell, and "sample" a block in a programming language.
- "data" is a block of JSON, YAML or TOML.
- "listing" is a run of lines that may draw a tree.
- "rule globs" is the field that says to which files a rule applies. Each glob is one of its parts.
- "pattern" chooses files in a settings file. Its language names its dialect.
- "setting path" is a setting whose value is one path, which starts at the context's `base`.
- "output" has the paths that a step of CI fetches or makes, one on each line.
"""
Syntax = Literal["plain", "markdown", "html attribute", "yaml", "quoted", "fixed width"]
"""Of these, "yaml" is a scalar without quotes. "quoted" is a string in quotes.

"fixed width" is a title or a table in reStructuredText, where the lines around it must line up.
"""
Target = Literal["address", "file", "page"]
"""What a link gives: a URL, the path of a file to include, or a page's name without extension."""
BLANK = "\0"
"""Stands in for each character that is blanked out, so that offsets stay the same."""


class Located(NamedTuple):
    text: str
    span: Span
    syntax: Syntax = "plain"


class Run(NamedTuple):
    """From `offset` on, a fragment's text is the document's text from this line and column."""

    offset: int
    line: int
    column: int


class Context(NamedTuple):
    """What stands around a fragment."""

    directories: tuple[str, ...] = ()
    """As written in the headings, items and commands that lead here, outermost first."""
    lead_in: str = ""
    """The heading, and the sentence or column title that introduces the fragment's block."""
    passage: str = ""
    """The paragraph, with its code blanked out."""
    start: int = 0
    end: int = 0
    """Where in the passage the fragment stands."""
    link: str = ""
    """The target of the link in whose text the fragment stands."""
    base: str | None = None
    """The directory that a `base` directive names, or at which the paths of a setting start."""
    is_off: bool = False
    """Whether a directive turns checks off here."""
    headings: tuple[str, ...] = ()
    """The titles of the sections around the fragment, outermost first."""
    syntax: Syntax = "plain"
    """What new text must be escaped for, if it is written in the fragment's place."""
    target: Target = "address"
    """Of a link."""
    run_by: Literal["", "agent", "plugin", "ci"] = ""
    """What acts on the fragment, if it stands in a settings file."""


@dataclass(frozen=True, slots=True, eq=False)
class Fragment:
    role: Role
    text: str
    runs: tuple[Run, ...]
    context: Context
    language: str | None = None
    """Of a block of code. It is empty if the block names none, and None outside code."""
    parts: tuple["Fragment", ...] = ()
    """The fragments inside this one: the text of a link, or the code spans of prose."""

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where the text between two offsets lies in the document, up to the end of its line."""
        end = len(self.text) if end is None else end
        if (line_end := self.text.find("\n", start, end)) >= 0:
            end = line_end
        first, last = self._run_at(start), self._run_at(end)
        last = last if last.line == first.line else first
        return Span(
            first.line, first.column + start - first.offset, last.column + end - last.offset
        )

    def located(self, start: int = 0, end: int | None = None) -> Located:
        return Located(self.text[start:end], self.span(start, end), self.context.syntax)

    def part(
        self, start: int, end: int | None = None, context: Context | None = None
    ) -> "Fragment":
        """The text between two offsets, as a fragment of the same role."""
        end = len(self.text) if end is None else end
        first, *later = self.runs[self._index_at(start) : self._index_at(end) + 1]
        runs = (
            Run(0, first.line, first.column + start - first.offset),
            *(Run(run.offset - start, run.line, run.column) for run in later),
        )
        return Fragment(
            self.role, self.text[start:end], runs, context or self.context, self.language
        )

    def lines(self) -> Iterator["Fragment"]:
        start = 0
        for line in self.text.split("\n"):
            yield self.part(start, start + len(line))
            start += len(line) + 1

    def as_role(self, role: Role) -> "Fragment":
        return replace(self, role=role)

    def _index_at(self, offset: int) -> int:
        return bisect_right(self.runs, (offset + 1,)) - 1

    def _run_at(self, offset: int) -> Run:
        return self.runs[self._index_at(offset)]


class SourceLine(NamedTuple):
    """Part of a line of the document, with the number of characters before it."""

    number: int
    offset: int
    text: str


def fragment_of(
    role: Role, lines: Iterable[SourceLine], context: Context, language: str | None = None
) -> Fragment:
    """One fragment of one or more lines."""
    runs, texts, offset = [], [], 0
    for line in lines:
        runs.append(Run(offset, line.number, line.offset + 1))
        texts.append(line.text)
        offset += len(line.text) + 1
    return Fragment(role, "\n".join(texts), tuple(runs), context, language)


class Contents(NamedTuple):
    """What a reader makes of one document."""

    fragments: list[Fragment]
    allowed: frozenset[str] = frozenset()
    """The texts that `allow` directives accept."""
    listing_lines: frozenset[int] = frozenset()
    """The lines of guides and drawn trees. They are not also read as prose or commands."""
    is_off: bool = False
    """Whether a directive turns the whole document off."""
