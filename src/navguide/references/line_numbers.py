"""Follows a line number: `path:12` means the text that stood there when it was written."""

from difflib import SequenceMatcher
from functools import lru_cache

from navguide.core.line_diff import line_differences
from navguide.core.text import decode_leniently
from navguide.documents.fragments import Located
from navguide.references.addresses import Address
from navguide.references.scope import Scope
from navguide.repo.history.provenance import Mention

_STILL_THE_LINE = 0.6
"""How alike an edited line must be."""
_LEAST_TELLING = 12
"""A shorter line, such as `}`, is found again only by its neighbours."""


def first_mention(address: Address, scope: Scope, path: str) -> Mention | None:
    """The state in which the line numbers were written. None if the file lacked those lines."""
    line = scope.lines[address.span.line - 1]
    mention = scope.provenance.writing_of(address.whole.lstrip("./"), line)
    if mention is None or (scope.repository.history.is_shallow and not mention.position):
        return None
    count = len(lines_of(scope.read_at(mention.state, path) or b""))
    return mention if all(0 < int(line.text) <= count for line in address.lines) else None


def current_numbers(address: Address, scope: Scope, old: str, new: str) -> list[int | None]:
    """Where each line of the file `old` now stands in `new`. Empty if history cannot show it."""
    if (mention := first_mention(address, scope, old)) is None:
        return []
    then, now = (lines_of(scope.read_at(*at) or b"") for at in ((mention.state, old), (None, new)))
    return [_follow(then, now, int(line.text) - 1) for line in address.lines]


def line_changes(address: Address, scope: Scope, old: str, new: str) -> list[tuple[Located, str]]:
    """The new text of each line number, also in a link's text. Empty if any line is lost."""
    if not address.lines or scope.repository.files.kind(new) != "file":
        return []
    numbers = current_numbers(address, scope, old, new)
    if None in numbers or numbers != sorted(filter(None, numbers)):
        return []
    written = [line.text for line in address.lines]
    labels = (e for e in address.labels if [n.text for n in e.lines] == written[: len(e.lines)])
    pairs = (zip(each.lines, map(str, numbers), strict=False) for each in (address, *labels))
    return [change for changes in pairs for change in changes]


def _follow(then: tuple[str, ...], now: tuple[str, ...], index: int) -> int | None:
    text = then[index]
    if len(text) >= _LEAST_TELLING and then.count(text) == now.count(text) == 1:
        return now.index(text) + 1
    for kind, start, end, new_start, new_end in line_differences(then, now):
        if start <= index < end:
            if kind == "equal":
                return new_start + index - start + 1
            edited = range(new_start, min(new_end, new_start + 200))
            likeness = {
                at: SequenceMatcher(None, text[:200], now[at][:200]).ratio() for at in edited
            }
            best = max(likeness, key=likeness.__getitem__, default=None)
            # Only the same text proves a move. A line edited where it stood is still right.
            return index + 1 if best == index and likeness[index] >= _STILL_THE_LINE else None
    return None


@lru_cache(maxsize=16)
def lines_of(content: bytes) -> tuple[str, ...]:
    return (
        tuple(map(str.strip, decode_leniently(content).removesuffix("\n").split("\n")))
        if content
        else ()
    )
