"""Every kind of fault that a guide can have. `docs/diagnostics.md` lists their codes."""

from navguide.core.faults import LimitExceeded, NotUtf8, SkippedPath, Unreadable
from navguide.guide.faults.document import (
    BadMarker,
    EmptyGuide,
    IgnoredGuide,
    MissingBlock,
    MissingGuide,
    MultipleBlocks,
    UnclosedBlock,
)
from navguide.guide.faults.lines import (
    BadAddition,
    BadChoice,
    BadComment,
    BadEscape,
    BadIndent,
    BadPath,
    BadQuote,
    BlankLine,
    ChildOfNonDirectory,
    NotAListItem,
)
from navguide.guide.faults.paths import EmptyPlaceholder, NotInGit
from navguide.repo.faults import CaseMismatch, MissingPath, NotADirectory, NotAFile, OutsideRoot

__all__ = [
    "BadAddition",
    "BadChoice",
    "BadComment",
    "BadEscape",
    "BadIndent",
    "BadMarker",
    "BadPath",
    "BadQuote",
    "BlankLine",
    "CaseMismatch",
    "ChildOfNonDirectory",
    "EmptyGuide",
    "EmptyPlaceholder",
    "IgnoredGuide",
    "LimitExceeded",
    "MissingBlock",
    "MissingGuide",
    "MissingPath",
    "MultipleBlocks",
    "NotADirectory",
    "NotAFile",
    "NotAListItem",
    "NotInGit",
    "NotUtf8",
    "OutsideRoot",
    "SkippedPath",
    "UnclosedBlock",
    "Unreadable",
]
