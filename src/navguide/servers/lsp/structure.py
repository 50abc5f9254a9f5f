"""The outline, folds and colours of a guide."""

from collections.abc import Iterator

from lark import ParseTree, Token
from lsprotocol import types

from navguide.core.diagnostics import Span
from navguide.core.text import BLANKS, indent_of
from navguide.guide.model import Directory, Placeholder
from navguide.guide.syntax.grammar import line_tree, marker_tree
from navguide.servers.lsp.document import OpenGuide

_PATH = "path"
_TOKEN_TYPES = {
    **dict.fromkeys(["OPEN_TAG", "CLOSE_TAG", "TAG_END", "BOOLEAN"], "keyword"),
    **dict.fromkeys(["BULLET", "EQUALS", "LEFT", "RIGHT", "COMMA"], "operator"),
    **dict.fromkeys(["TEXT", "WORD", "QUOTED", "BACKTICKED", "ESCAPE", "ODD_ESCAPE"], _PATH),
    "IGNORE": "property",
    "COMMENT": "comment",
}
LEGEND = ["keyword", "operator", "property", "comment", "namespace", "string"]


def symbols(document: OpenGuide) -> list[types.DocumentSymbol]:
    at = document.positions.at
    top: list[types.DocumentSymbol] = []
    open_levels: list[tuple[int, list[types.DocumentSymbol]]] = [(-1, top)]
    for line in document.guide.lines:
        if line.item:
            while open_levels[-1][0] >= line.depth:
                open_levels.pop()
            span = line.item.span
            last = (line, *document.guide.descendants(line))[-1]
            is_directory = any(isinstance(each, Directory) for each in line.targets)
            children: list[types.DocumentSymbol] = []
            symbol = types.DocumentSymbol(
                line.text[span.column - 1 : span.end_column - 1],
                types.SymbolKind.Package if is_directory else types.SymbolKind.File,
                types.Range(at(line.number, 1), at(last.number, len(last.text) + 1)),
                document.positions.range(span),
                detail=line.comment,
                children=children,
            )
            open_levels[-1][1].append(symbol)
            open_levels.append((line.depth, children))
    return top


def flat_symbols(document: OpenGuide) -> list[types.SymbolInformation]:
    """For a client that cannot show a hierarchy."""
    listed = []
    pending: list[tuple[str | None, types.DocumentSymbol]]
    pending = [(None, each) for each in reversed(symbols(document))]
    while pending:
        parent, symbol = pending.pop()
        place = types.Location(document.uri, symbol.range)
        listed.append(
            types.SymbolInformation(place, symbol.name, symbol.kind, container_name=parent)
        )
        pending += [(symbol.name, each) for each in reversed(symbol.children or ())]
    return listed


def folds(document: OpenGuide) -> list[types.FoldingRange]:
    guide = document.guide
    spans = [(guide.opener.line, guide.closer.line)] if guide.opener and guide.closer else []
    spans += [(line.number, line.number + len(guide.descendants(line))) for line in guide.lines]
    return [types.FoldingRange(first - 1, last - 1) for first, last in spans if last > first]


def semantic_tokens(document: OpenGuide) -> types.SemanticTokens:
    data: list[int] = []
    previous = types.Position(0, 0)
    for span, kind in _coloured(document):
        where = document.positions.range(span)
        start = where.start
        indent = start.character - (previous.character if start.line == previous.line else 0)
        length = where.end.character - start.character
        data += [start.line - previous.line, indent, length, LEGEND.index(kind), 0]
        previous = start
    return types.SemanticTokens(data)


def _coloured(document: OpenGuide) -> Iterator[tuple[Span, str]]:
    def marker(span: Span | None) -> Iterator[tuple[Span, str]]:
        if span and (tree := marker_tree(document.positions.lines[span.line - 1].lstrip("\ufeff"))):
            yield from _tokens(tree, span.line, "")

    yield from marker(document.guide.opener)
    for line in document.guide.lines:
        is_directory = any(isinstance(each, Directory) for each in line.targets)
        path = "namespace" if is_directory else "string"
        path = "keyword" if isinstance(line.item, Placeholder) else path
        yield from _tokens(line_tree(line.text), line.number, path)
    yield from marker(document.guide.closer)


def _tokens(tree: ParseTree, number: int, path_kind: str) -> Iterator[tuple[Span, str]]:
    for token in tree.scan_values(lambda value: isinstance(value, Token)):
        if kind := _TOKEN_TYPES.get(token.type):
            start = (token.column or 1) + len(indent_of(token))
            span = Span(number, start, start + len(token.strip(BLANKS)))
            yield span, path_kind if kind == _PATH else kind
