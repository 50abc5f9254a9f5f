"""Asks each kind for the references in a document's fragments. It knows nothing of the files."""

from collections.abc import Iterator
from dataclasses import replace

from navguide.checks.model import Document
from navguide.core.faults import InputRejected, LimitExceeded
from navguide.documents.formats import page_of
from navguide.documents.fragments import Page
from navguide.references.kinds import KINDS
from navguide.references.model import Reference

MAX_REFERENCES = 50_000


def references_of(document: Document) -> list[Reference]:
    """In the order of the document. Raises InputRejected past the limit."""
    return document.derived(_read)


def _read(document: Document) -> list[Reference]:
    found: list[Reference] = []
    for reference in _in_fragments(page_of(document)):
        found.append(reference)
        if len(found) > MAX_REFERENCES:
            limit = LimitExceeded(reference.span, MAX_REFERENCES, "references in a document")
            raise InputRejected(limit)
    spoken_for = {span for reference in found for span in reference.further_spans}
    return sorted((each for each in found if each.span not in spoken_for), key=lambda e: e.span)


def _in_fragments(page: Page) -> Iterator[Reference]:
    for fragment in page.fragments:
        context = fragment.context
        # A path in the text of a link to another site is a path over there.
        if context.is_off or "://" in context.link:
            continue
        for kind in KINDS.values():
            for reference in kind.references(fragment) if fragment.role in kind.roles else ():
                if fragment.role == "listing" or reference.span.line not in page.listing_lines:
                    # The text of a link only describes its target.
                    yield replace(reference, claim="possible") if context.link else reference
