"""What a document's path says about it: for whom it is written, and whether it speaks of today."""

import re
from typing import Literal

from navguide.agents.table import is_instruction_file
from navguide.documents.formats import format_of

Group = Literal["agent", "contributor", "page"]

_FOR_PEOPLE = re.compile(
    r"(?i)/(?:readme|contributing|(?:[^/]*[-_])?(?:architecture|structure|layout))(?:[-_.][^/]*)?$"
    r"|/architecture/[^/]*\.mdx?$"
)
_OF_THE_PAST = re.compile(
    r"(?i)/(?:change_?log|changes|history|news|release[-_]?notes|migration|migrating|upgrad(?:e|ing))"
    r"(?:[-_.][^/]*)?$|/(?:adrs?|decisions?|rfcs?|proposals|plans?|history|archived?|_?posts|blog|changelogs?"
    r"|\.changeset|release[-_]?notes|versioned_docs)/|/adr[-_]?\d|(?<!\d)(?:19|20)\d\d-?[01]\d-?[0-3]\d(?!\d)"
)
_OF_OTHERS = re.compile(
    r"(?i)/(?:node_modules|_?vendor(?:ed)?|(?:third|3rd)[-_]?party|site-packages|pods|\.?worktrees"
    r"|_*(?:test[-_]?)?fixtures?_*|test[-_]?data|_*snapshots_*|_?templates?|template-[^/]*|scaffolds?"
    r"|boilerplates?|[^/]*\{\{[^/]*)/"
)


def is_worth_reading(path: str) -> bool:
    if (found := format_of(path)) is None:
        return False
    is_wanted = found.is_always_read or is_instruction_file(path) or _FOR_PEOPLE.search(f"/{path}")
    return bool(is_wanted) and describes_the_present(path)


def describes_the_present(path: str) -> bool:
    """False for records of the past, and for files that speak of some other project."""
    is_record = _OF_THE_PAST.search(f"/{path}") and not is_instruction_file(path)
    return not (is_record or _OF_OTHERS.search(f"/{path}"))
