"""What a format of document must provide."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from navguide.documents.fragments import Contents

Group = Literal["agent", "contributor", "page", "settings"]
"""For whom a document is written. That decides how much proof a finding in it needs."""


class Anchors(NamedTuple):
    """The places in a document that a link can lead to."""

    sections: dict[str, str]
    """By the anchor of each heading, the text under that heading."""
    explicit: set[str]
    """The anchors that the author named, in lower case."""
    is_complete: bool
    """False if the document includes text from elsewhere, which may bring more anchors."""


class Format(ABC):
    group: Group = "page"
    """Of a document in this format whose name says no more."""

    @abstractmethod
    def reads(self, path: str) -> bool:
        """Whether a file of this name has this format."""

    @abstractmethod
    def read(self, path: str, text: str) -> Contents:
        """Cut a document into fragments. Raises InputRejected past a limit."""

    def anchors(self, text: str) -> Anchors | None:
        """None if links into this format are not checked."""
        return None

    def linked_labels(self, text: str, labels: set[str]) -> set[str]:
        """Of the texts of some "label" fragments, those that this document defines and uses."""
        return set()
