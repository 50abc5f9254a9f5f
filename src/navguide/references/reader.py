"""Asks each kind for the references in a document's fragments. It knows nothing of the files."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from navguide.checks.model import Document
from navguide.core import facts
from navguide.core.diagnostics import Diagnostic, Span
from navguide.core.faults import InputRejected, LimitExceeded
from navguide.documents.formats import contents_of
from navguide.documents.fragments import Contents
from navguide.references.kinds import KINDS
from navguide.references.model import Reading, Reference

MAX_REFERENCES = 50_000


def reading_of(document: Document) -> Reading:
    """Raises InputRejected past a limit."""
    if isinstance(reading := document.derived(_stored), Diagnostic):
        raise InputRejected(reading)
    return reading


def _stored(document: Document) -> Reading | Diagnostic:
    """A refusal is kept too, because every checker asks."""

    def read() -> Reading | Diagnostic:
        try:
            return _read(document)
        except InputRejected as rejection:
            return rejection.diagnostic

    if document.origin == "editor":  # Each keystroke would add a fact.
        return read()
    digest = hashlib.sha256(document.text.encode(errors="replace")).hexdigest()
    return facts.remembered(read, "references", document.path, document.origin, digest, len(KINDS))


def _read(document: Document) -> Reading:
    contents = contents_of(document)
    # Each code span and link is read as a reference, and counting those costs nothing.
    marked = [each for each in contents.fragments if each.role in ("code span", "link")]
    if len(marked) > MAX_REFERENCES:
        raise _refusal(marked[MAX_REFERENCES].span())
    found: list[Reference] = []
    places: set[tuple[int, int]] = set()
    for reference in _in_fragments(contents):
        found.append(reference)
        places.add((reference.span.line, reference.span.column))
        if len(places) > MAX_REFERENCES:
            raise _refusal(reference.span)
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


def _refusal(span: Span) -> InputRejected:
    return InputRejected(LimitExceeded(span, MAX_REFERENCES, "references in a document"))


def _in_fragments(contents: Contents) -> Iterator[Reference]:
    kinds_by_role = defaultdict(list)
    for kind in KINDS.values():
        for role in kind.roles:
            kinds_by_role[role].append(kind)
    for fragment in contents.fragments:
        context = fragment.context
        # A path in the text of a link to another site is a path over there.
        if context.is_off or "://" in context.link:
            continue
        for kind in kinds_by_role[fragment.role]:
            for reference in kind.references(fragment):
                if fragment.role == "listing" or reference.span.line not in contents.listing_lines:
                    # The text of a link only describes its target.
                    yield replace(reference, claim="possible") if context.link else reference
