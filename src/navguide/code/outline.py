"""What a source file declares, says and imports."""

from dataclasses import dataclass
from typing import NamedTuple


class Declaration(NamedTuple):
    name: str
    """Qualified by what encloses it, with dots."""
    kind: str
    signature: str
    visibility: str
    """Either "public", "private", or "local" inside a function."""
    line: int
    end_line: int
    first_line: int
    """Before `line` if it has decorators or attributes."""

    @property
    def own_name(self) -> str:
        return self.name.rpartition(".")[2]


class Comment(NamedTuple):
    """Offsets in the text."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Outline:
    summary: str = ""
    declarations: tuple[Declaration, ...] = ()
    comments: tuple[Comment, ...] = ()
    imports: tuple[str, ...] = ()
    """As written; `imports.py` resolves them."""
    inner_imports: tuple[str, ...] = ()
    """The imports that stand only inside function bodies."""
