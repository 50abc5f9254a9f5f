"""Asks each kind for the references in a document's fragments. It knows nothing of the files."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

from navguide.checks.model import Document
from navguide.core import facts
from navguide.core.faults import InputRejected, LimitExceeded
from navguide.documents.formats import contents_of
from navguide.documents.fragments import Contents
from navguide.references.kinds import KINDS
from navguide.references.model import Reading, Reference

MAX_REFERENCES = 50_000


def reading_of(document: Document) -> Reading:
    """Raises InputRejected past a limit."""
    return document.derived(_stored)


def _stored(document: Document) -> Reading:
    if document.origin == "editor":  # Each keystroke would add a fact.
        return _read(document)
    digest = hashlib.sha256(document.text.encode(errors="replace")).hexdigest()
    return facts.remembered(
        lambda: _read(document), "references", document.path, digest, len(KINDS)
    )


def _read(document: Document) -> Reading:
    contents = contents_of(document)
    found: list[Reference] = []
    for reference in _in_fragments(contents):
        found.append(reference)
        if len(found) > MAX_REFERENCES:
            limit = LimitExceeded(reference.span, MAX_REFERENCES, "references in a document")
            raise InputRejected(limit)
    speakers = {span: reference for reference in found for span in reference.further_spans}
    found = [
        reference for reference in found if speakers.get(reference.span, reference) is reference
    ]
    found.sort(key=lambda reference: reference.span)
    declared = frozenset(
        (kind.name, name)
        for fragment in contents.fragments
        if fragment.language is not None
        for kind in KINDS.values()
        for name in kind.declarations(fragment)
    )
    return Reading(found, contents.allowed, contents.is_off, declared)


def _in_fragments(contents: Contents) -> Iterator[Reference]:
    for fragment in contents.fragments:
        context = fragment.context
        # A path in the text of a link to another site is a path over there.
        if context.is_off or "://" in context.link:
            continue
        for kind in KINDS.values():
            for reference in kind.references(fragment) if fragment.role in kind.roles else ():
                if fragment.role == "listing" or reference.span.line not in contents.listing_lines:
                    # The text of a link only describes its target.
                    yield replace(reference, claim="possible") if context.link else reference
