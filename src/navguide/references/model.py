"""References as they are written, and what judging one can come to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from navguide.checks.model import Finding
from navguide.core.diagnostics import Span

Claim = Literal["certain", "likely", "possible"]
"""How surely the text speaks of this repository. If nothing is there, a "certain" one is an error
and a "likely" one a warning. A "possible" one counts only if history proves that it resolved."""


class Located(NamedTuple):
    text: str
    span: Span


@dataclass(frozen=True, slots=True)
class Hedges:
    """What the words around a reference take back."""

    gone: str = ""
    """The word that says so."""
    is_negated: bool = False
    is_example: bool = False
    may_be_example: bool = False
    """The noun is near, which may as well mean the examples that the project has."""
    is_optional: bool = False
    is_foreign: bool = False
    is_to_be_created: bool = False
    may_be_created: bool = False
    """A verb such as "add" is near, which may as well mean adding to it."""


@dataclass(frozen=True, slots=True)
class Context:
    directories: tuple[str, ...] = ()
    """As written in the headings, items and commands that lead here, outermost first."""
    read_hedges: Callable[[], Hedges] = Hedges
    """A function, because most references resolve and need none."""

    @property
    def hedges(self) -> Hedges:
        return self.read_hedges()


@dataclass(frozen=True, slots=True)
class Reference:
    text: str
    span: Span
    claim: Claim
    context: Context


@dataclass(frozen=True, slots=True)
class PathReference(Reference):
    """`text` is the path alone. It is empty in a link to the document's own heading."""

    form: Literal["code", "prose", "argument", "word", "link", "rooted link", "import"]
    whole: str
    """With its anchor or line."""
    anchor: Located | None = None
    lines: tuple[Located, ...] = ()
    echoes: tuple["PathReference", ...] = ()
    """The same path in a link's text."""


@dataclass(frozen=True, slots=True)
class GlobReference(Reference):
    """`text` is the first glob. A rule may have several, and one that matches is enough."""

    globs: tuple[Located, ...]


@dataclass(frozen=True, slots=True)
class TaskReference(Reference):
    """`text` is the task's name."""

    runner: str
    command: str
    """As written, up to the name."""
    directory: str | None = None
    """Where a `cd` or an option says that it runs."""
    package: str | None = None
    """The member of a workspace that it runs in; "*" for any."""


@dataclass(frozen=True, slots=True)
class SymbolReference(Reference):
    names: tuple[Located, ...]
    is_call: bool = False


@dataclass(frozen=True, slots=True)
class Resolved:
    path: str | None = None
    """What an editor opens."""
    base: str | None = None
    """The directory from which the written path leads there, unless it is partial."""


@dataclass(frozen=True, slots=True)
class Excused:
    reason: str


Verdict = Resolved | Excused | Finding | None
"""None for a text that turns out to be no reference."""
