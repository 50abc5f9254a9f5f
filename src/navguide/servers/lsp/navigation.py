"""Links, definitions and hovers: from a path in the guide to what it names."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from navguide.core.diagnostics import PathDiagnostic, Span
from navguide.core.text import printable
from navguide.markdown.fences import code_span
from navguide.repo.lookup import ROOT, Lookup, Place
from navguide.servers.lsp.client import Client
from navguide.servers.lsp.document import OpenGuide

_Resolved = tuple[str, Span, Place | PathDiagnostic]


def links(document: OpenGuide) -> list[types.DocumentLink]:
    targets: dict[Span, str] = {}
    for _, span, found in _resolved(document):
        if uri := _uri(document, found):
            targets.setdefault(span, uri)
    return [
        types.DocumentLink(document.positions.range(span), uri) for span, uri in targets.items()
    ]


def definitions(document: OpenGuide, position: types.Position) -> list[types.Location]:
    top = types.Range(types.Position(0, 0), types.Position(0, 0))
    uris = (_uri(document, found) for _, _, found in _under_cursor(document, position))
    return [types.Location(uri, top) for uri in uris if uri]


def hover(document: OpenGuide, position: types.Position, client: Client) -> types.Hover | None:
    quoted = code_span if client.shows_markdown else str
    kind = types.MarkupKind.Markdown if client.shows_markdown else types.MarkupKind.PlainText
    lines = [
        f"{quoted(printable(path))}: {_kind(found)}"
        for path, _, found in _under_cursor(document, position)
    ]
    content = types.MarkupContent(kind, "\n\n".join(lines))
    return types.Hover(content) if lines else None


def _resolved(document: OpenGuide, number: int | None = None) -> Iterator[_Resolved]:
    if snapshot := document.snapshot():
        lookup = Lookup(snapshot)
        for path, item, line in document.guide.paths():
            if number in (None, line.number):
                yield path, item.span, lookup.find(ROOT, path)


def _under_cursor(document: OpenGuide, position: types.Position) -> list[_Resolved]:
    """One option of a choice list; or, on the part that they share, all."""
    number, column = position.line + 1, document.positions.column(position)
    item = next((line.item for line in document.guide.lines if line.number == number), None)
    if not (item and item.span.column <= column <= item.span.end_column):
        return []
    on_line = list(_resolved(document, number))
    return [each for each in on_line if each[1].column <= column <= each[1].end_column] or on_line


def _uri(document: OpenGuide, found: Place | PathDiagnostic) -> str | None:
    if not (isinstance(found, Place) and document.root):
        return None
    return Path(document.root, found.path if found.real is None else found.real).as_uri()


def _kind(found: Place | PathDiagnostic) -> str:
    if not isinstance(found, Place):
        return "missing"
    kind = "special file" if found.kind == "other" else found.kind
    return f"link to a {kind}" if found.passes_as_file else kind
