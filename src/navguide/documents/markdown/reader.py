"""Cuts a Markdown document into fragments."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from navguide.core.paths import name_of
from navguide.documents.fragments import BLANK, Contents, Context, Fragment, Role, fragment_of
from navguide.documents.markdown.blocks import Markdown, markdown_of
from navguide.documents.markdown.directives import allowed_texts, is_turned_off
from navguide.documents.markdown.inline import Piece
from navguide.documents.markdown.listings import listing_lines, listings
from navguide.documents.markdown.passages import Passage, passages
from navguide.documents.markdown.rule_globs import rule_globs
from navguide.documents.names import directories_in, role_of_block

_BOLD = re.compile(r"\*\*([A-Za-z_][\w.-]*(?:\(\))?):?\*\*")
_ATTRIBUTE = re.compile(r"""\s(?:href|src|srcset)\s*=\s*["']([^"'\s]+)""", re.IGNORECASE)
_DEFINITION = re.compile(r"\s*\[[^\]^][^\]]*\]:\s*<?([^\s>]+)")


def read_contents(path: str, text: str) -> Contents:
    markdown = markdown_of(text)
    fragments = [*listings(markdown)]
    if not (is_off := is_turned_off(markdown)):
        fragments += rule_globs(path, markdown)
        fragments += _definitions(markdown)
        for passage in passages(markdown):
            if passage.block.lines and not passage.context.is_off:
                fragments += _fragments_of(passage)
    if name_of(path) == ".pi-map.md":
        start = _notes_start(markdown)
        fragments = [each for each in fragments if each.runs[0].line > start]
    return Contents(fragments, frozenset(allowed_texts(markdown)), listing_lines(markdown), is_off)


def _notes_start(markdown: Markdown) -> int:
    """The line of a map after which people write. What is generated has a checker of its own."""
    markers = (e.last_line for e in markdown.blocks if e.text.startswith("<!-- navguide notes"))
    return next(markers, len(markdown.lines))


def _definitions(markdown: Markdown) -> Iterator[Fragment]:
    for definition in markdown.definitions.values():
        line = markdown.lines[definition["map"][0]]
        if target := _DEFINITION.match(line.text):
            yield fragment_of("link", [line], Context()).part(*target.span(1))


def _fragments_of(passage: Passage) -> Iterator[Fragment]:
    block = passage.block
    if block.kind not in ("fence", "code"):
        yield from _Paragraph(passage).fragments()
    elif role := role_of_block(block.language):
        yield fragment_of(role, block.lines, passage.context, block.language)


class _Paragraph:
    """A paragraph, a heading or a table's cell."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._pieces = passage.inline.pieces
        self._context = passage.context._replace(passage=passage.prose)
        self._source = fragment_of("prose", passage.block.lines, self._context)
        self._links = [each for each in self._pieces if self._owns_its_text(each)]
        self._link_starts = [link.start for link in self._links]

    def fragments(self) -> Iterator[Fragment]:
        inner = [*self._code_spans(), *self._bold_words()]
        yield self._prose(inner)
        yield from inner
        texts: dict[Piece | None, list[Fragment]] = {}
        for fragment in inner:
            texts.setdefault(self._link_around(fragment.context.start), []).append(fragment)
        for piece in self._pieces:
            if piece.kind == "html":
                yield from self._attributes(piece)
            elif piece.kind in ("link", "image") and self._owns_its_text(piece):
                yield from self._link(piece, texts.get(piece, []))

    def _owns_its_text(self, piece: Piece) -> bool:
        """Whether a path in the link's text belongs to the link, and not to the sentence."""
        is_inline = self._source.text[piece.end - 1] == ")"
        return piece.kind in ("link", "image") and (is_inline or "://" in piece.target)

    def _link_around(self, offset: int) -> Piece | None:
        index = bisect_right(self._link_starts, offset) - 1
        return self._links[index] if index >= 0 and offset < self._links[index].end else None

    def _prose(self, inner: list[Fragment]) -> Fragment:
        """The text of a link is a fragment of its own, so it is blanked out here."""
        text = list(self._passage.prose)
        for link in self._links:
            text[link.start : link.end] = BLANK * (link.end - link.start)
        in_order = sorted(inner, key=lambda fragment: fragment.context.start)
        return replace(self._source, text="".join(text), parts=tuple(in_order))

    def _part(self, role: Role, start: int, end: int) -> Fragment:
        before = self._source.text[max(0, start - 200) : start].rpartition("`")[0] + "`"
        link = self._link_around(start)
        context = self._context._replace(
            directories=(*self._context.directories, *directories_in(before)),
            start=start,
            end=end,
            link=link.target if link and role != "link" else "",
        )
        return self._source.part(start, end, context).as_role(role)

    def _code_spans(self) -> Iterator[Fragment]:
        for piece in self._pieces:
            source = self._source.text[piece.start : piece.end]
            if piece.kind == "code" and "\n" not in source:
                text = source.strip("`").strip()
                start = piece.start + source.find(text)
                yield self._part("code span", start, start + len(text))

    def _bold_words(self) -> Iterator[Fragment]:
        for bold in _BOLD.finditer(self._passage.prose):
            is_item_s_term = bold.start() == 0 and bool(self._passage.block.containers)
            yield self._part("term" if is_item_s_term else "bold", *bold.span(1))

    def _link(self, piece: Piece, inner: list[Fragment]) -> Iterator[Fragment]:
        source = self._source.text[piece.start : piece.end]
        if (text_end := source.rfind("](")) < 0:
            return
        text = self._part("prose", piece.start, piece.start + text_end)
        text = replace(text, text=self._passage.prose[piece.start : piece.start + text_end])
        yield text
        if piece.target and (offset := source.find(piece.target, text_end)) >= 0:
            whole = self._part("link", piece.start, piece.end)
            yield replace(whole.part(offset, offset + len(piece.target)), parts=(text, *inner))

    def _attributes(self, piece: Piece) -> Iterator[Fragment]:
        tag = self._part("link", piece.start, piece.end)
        if not tag.text.startswith("<!--"):
            yield from (tag.part(*found.span(1)) for found in _ATTRIBUTE.finditer(tag.text))
