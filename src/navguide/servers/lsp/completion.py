"""Offers the names in the directory that a line's indentation implies."""

import re
from contextlib import suppress

from lark import Token
from lsprotocol import types

from navguide.core.diagnostics import Span
from navguide.core.paths import LITTER, canonical, join
from navguide.core.text import indent_of
from navguide.guide.quoting import can_spell, spell
from navguide.guide.syntax.grammar import line_tree
from navguide.guide.syntax.parse import parse_with
from navguide.repo.lookup import ROOT, Lookup, Place
from navguide.repo.snapshot import Snapshot
from navguide.servers.lsp.document import OpenGuide


def complete(document: OpenGuide, position: types.Position) -> list[types.CompletionItem]:
    number, column = position.line + 1, document.positions.column(position)
    opener, closer, snapshot = document.guide.opener, document.guide.closer, document.snapshot()
    if not (opener and snapshot) or number <= opener.line or (closer and number >= closer.line):
        return []
    lines = list(document.positions.lines)
    text = lines[position.line] if position.line < len(lines) else "#"
    tokens = {t.type: t for t in line_tree(text[: column - 1]).children if isinstance(t, Token)}
    if tokens.keys() - {"INDENT", "BULLET"} or (text.strip() and "BULLET" not in tokens):
        return []
    bullet = tokens.get("BULLET", "")
    start = len(tokens.get("INDENT", "")) + len(bullet)
    lead = "- " if not bullet else " " * (len(bullet) == 1)
    quote = text[start : start + 1] if text[start : start + 1] in ('"', "`") else ""
    typed_directory = re.sub(r'\\(.)|["`]', r"\1", text[start : column - 1]).rpartition("/")[0]

    # What is half typed has no place in the nesting yet; a whole item in its stead has.
    lines[position.line] = f"{indent_of(text)}- ..."
    guide = parse_with(document.reader.read, "\n".join(lines)).guide
    parents = next((dirs for line, dirs in guide.with_parents() if line.number == number), [])
    listed = {canonical(path) for path, _, _ in guide.paths()}
    offers = [_unlisted(snapshot, join(parent, typed_directory), listed) for parent in parents]

    current = next((line.item for line in document.guide.lines if line.number == number), None)
    closes_quote = bool(quote) and text.startswith(quote, column - 1)
    end = max(column, current.span.end_column) if current else column + closes_quote
    replaced = document.positions.range(Span(number, start + 1, end))
    items = []
    for name, is_directory in sorted(set.intersection(*offers)) if offers else ():
        path = join(typed_directory, name)
        items.append(
            types.CompletionItem(
                name + "/" * is_directory,
                kind=types.CompletionItemKind["Folder" if is_directory else "File"],
                filter_text=quote + path,
                text_edit=types.TextEdit(replaced, lead + spell(path, directory=is_directory)),
            )
        )
    return items


def _unlisted(snapshot: Snapshot, directory: str, listed: set[str]) -> set[tuple[str, bool]]:
    place = Lookup(snapshot).find(ROOT, directory) if directory else ROOT
    if isinstance(place, Place) and place.kind == "directory" and place.real is not None:
        with suppress(OSError):
            return {
                (name, kind == "directory")
                for name, kind in snapshot.listing(place.real).items()
                if kind != "other" and name not in LITTER and can_spell(name)
                if canonical(join(directory, name)) not in listed
            }
    return set()
