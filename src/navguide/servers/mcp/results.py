"""What the tools return. The SDK publishes these as output schemas, and checks each result."""

from typing import NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict


class Fault(TypedDict):
    file: str
    line: int | None
    column: int | None
    code: str
    severity: str
    message: str
    path: NotRequired[str]
    text: NotRequired[str]
    commit: NotRequired[str]
    replacement: NotRequired[str]


class Warned(TypedDict):
    diagnostics: NotRequired[list[Fault]]
    """What could not be read."""
    hint: NotRequired[str]
    """With an empty answer: what to try instead."""


class FoundDeclaration(TypedDict):
    name: str
    kind: str
    line: int
    signature: str


class MatchingLine(TypedDict):
    line: int
    text: str
    symbol: str


class FoundFile(TypedDict):
    path: str
    score: float
    description: str
    declarations: list[FoundDeclaration]
    reasons: list[str]
    lines: list[MatchingLine]
    original: NotRequired[str]


class FoundFiles(Warned):
    results: list[FoundFile]


class FoundUse(MatchingLine):
    path: str
    is_test: bool


class FoundUses(Warned):
    uses: list[FoundUse]
    left_out: int


class OutlinedDeclaration(TypedDict):
    name: str
    signature: str
    line: int
    end_line: int


class FileOutline(TypedDict):
    path: str
    summary: str
    left_out: int
    declarations: list[OutlinedDeclaration]
    imports: list[str]


class GuideExcerpt(TypedDict):
    guide: str
    lines_left_out: int


class MapText(TypedDict):
    text: str


class Verdict(TypedDict):
    ok: bool
    diagnostics: list[Fault]
    left_out: int


class ProposedFix(Verdict):
    diff: str


@with_config(ConfigDict(extra="allow"))  # A card has only the keys that its author wrote.
class CardSummary(TypedDict):
    id: str
    path: str
    role: NotRequired[str]
    line: NotRequired[int]
    symbol: NotRequired[str | None]
    signature: NotRequired[str | None]


class RankedCard(CardSummary):
    score: float
    reasons: list[str]


class RankedCards(Warned):
    results: list[RankedCard]


class ShownCard(CardSummary, Warned):
    requested: str


class CardContext(Warned):
    id: str
    included: list[str]
    text: str


class SiteNames(TypedDict):
    sites: list[str]


class RankedPage(TypedDict):
    path: str
    url: str
    title: str
    type: str
    section: str
    score: float
    method: NotRequired[str]
    sdk: NotRequired[str]
    description: NotRequired[str]


class RankedPages(TypedDict):
    results: list[RankedPage]
