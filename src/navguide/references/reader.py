"""Finds the references in a document. It knows nothing of the files."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from navguide.core.diagnostics import Span
from navguide.core.faults import InputRejected, LimitExceeded
from navguide.documents.markdown.blocks import Markdown, SourceLine
from navguide.documents.markdown.directives import allowed_texts, is_turned_off
from navguide.documents.markdown.inline import Piece
from navguide.references import syntax
from navguide.references.commands import inputs, invocations, without_wrappers
from navguide.references.hedges import hedges_around
from navguide.references.model import (
    Claim,
    Context,
    GlobReference,
    Located,
    PathReference,
    Reference,
    SymbolReference,
    TaskReference,
)
from navguide.references.passages import Passage, directories_in, passages
from navguide.documents.names import is_compound, looks_like_file, looks_like_path
from navguide.references.syntax import Word

MAX_REFERENCES = 50_000
_SHELLS = {
    "bash",
    "sh",
    "shell",
    "console",
    "zsh",
    "fish",
    "powershell",
    "pwsh",
    "ps1",
    "cmd",
    "bat",
}
_PLAIN = {"", "text", "txt"}
_NOT_CODE = {"diff", "patch", "markdown", "md", "mermaid", "json", "yaml", "yml", "toml", "xml"}
_PROSE_WORD = re.compile(r"[^\s\0\"'“”‘’|,;—]+")
_AROUND_WORD = re.compile(r"[(\[*]*(?:_(?=[^_].*_\W*$))?(.*?)(?:(?<!_)_)?[.:!?)\]*]*")
_BOLD = re.compile(r"\*\*([A-Za-z_][\w.-]*(?:\(\))?):?\*\*")
_ATTRIBUTE = re.compile(r"""\s(?:href|src|srcset)\s*=\s*["']([^"'\s]+)""", re.IGNORECASE)
_DEFINITION = re.compile(r"\s*\[[^\]^][^\]]*\]:\s*<?([^\s>]+)")
_KIRO_IMPORT = re.compile(r"#\[\[file:([^\]\s]+)\]\]")
_COMMENT_OR_STRING = re.compile(r"""//.*|#.*|"[^"]*"|'[^']*'""")


@dataclass(frozen=True, slots=True)
class _Site:
    """Where a text stands. `locate` takes offsets in that text."""

    locate: Callable[[int, int], Span]
    context: Context

    def written(self, word: Word) -> Located:
        return Located(word.text, self.locate(word.start, word.start + len(word.text)))

    def after(self, offset: int) -> "_Site":
        return _Site(lambda start, end: self.locate(start + offset, end + offset), self.context)


def read_references(markdown: Markdown) -> list[Reference]:
    """In the order of the document. Raises InputRejected past the limit."""
    if is_turned_off(markdown):
        return []
    found: list[Reference] = []
    for passage in passages(markdown):
        read = _in_code if passage.block.kind in ("fence", "code") else _in_prose
        for each in read(passage) if passage.block.lines and not passage.is_off else ():
            if each.span.line not in passage.skipped_lines:
                found.append(each)
            if len(found) > MAX_REFERENCES:
                limit = LimitExceeded(each.span, MAX_REFERENCES, "references in a document")
                raise InputRejected(limit)
    for definition in markdown.definitions.values():
        line = markdown.lines[definition["map"][0]]
        if target := _DEFINITION.match(line.text):
            found += _link(target[1], _Site(partial(_span, line), Context()).after(target.start(1)))
    allowed = allowed_texts(markdown)
    return sorted((e for e in found if allowed.isdisjoint(_spellings(e))), key=lambda e: e.span)


def _spellings(reference: Reference) -> list[str]:
    """What `allow` may call it."""
    spellings = [reference.text.rstrip("/")]
    if isinstance(reference, SymbolReference):
        spellings += (each.text for each in reference.names)
    whole = getattr(reference, "whole", None) or getattr(reference, "command", None)
    return [*spellings, whole] if whole else spellings


def _span(line: SourceLine, start: int, end: int) -> Span:
    return Span(line.number, line.offset + start + 1, line.offset + end + 1)


def _in_prose(passage: Passage) -> Iterator[Reference]:
    inline, prose = passage.inline, passage.prose

    def site(start: int, end: int) -> _Site:
        nearby = directories_in(inline.source[max(0, start - 200) : start].rpartition("`")[0] + "`")
        hedges = partial(hedges_around, prose, start, end, passage.lead_in)
        return _Site(inline.span, Context((*passage.directories, *nearby), hedges)).after(start)

    mentions: list[Reference] = []
    links: list[tuple[Span, PathReference]] = []
    for piece in inline.pieces:
        source = inline.source[piece.start : piece.end]
        if piece.kind == "code" and "\n" not in source:
            text = source.strip("`").strip()
            start = piece.start + source.find(text)
            mentions += _in_span(text, site(start, start + len(text)))
        elif piece.kind in ("link", "image", "html"):
            for target in _targets(piece, source):
                place = site(piece.start, piece.end).after(target.start)
                whole = inline.span(piece.start, piece.end)
                links += ((whole, each) for each in _link(target.text, place))
            if piece.kind == "link" and "://" in piece.target:
                links.append((inline.span(piece.start, piece.end), _ELSEWHERE))
    for word in _PROSE_WORD.finditer(prose):
        if len(word[0]) <= syntax.LONGEST_REFERENCE and re.search(r"[/.@]\w|\w/", word[0]):
            inner = _KIRO_IMPORT.search(word[0]) or _AROUND_WORD.fullmatch(word[0])
            assert inner
            if (
                inner.re is _KIRO_IMPORT
                or "/" in inner[1]
                or "@" in word[0]
                or looks_like_file(inner[1].partition(":")[0])
            ):
                place = site(word.start() + inner.start(1), word.start() + inner.end(1))
                is_import = inner.re is _KIRO_IMPORT
                mentions += (
                    _path(inner[1], place, "import") if is_import else _word(inner[1], place)
                )
    for bold in _BOLD.finditer(prose):
        place = site(*bold.span(1))
        if is_compound(bold[1]) and not looks_like_file(bold[1]):
            mentions += _symbol(bold[1], place, "possible")
        if bold.start() == 0 and passage.block.containers and not looks_like_file(bold[1]):
            mentions += _path(bold[1], place, "word")
    yield from _with_echoes(mentions, links)


_ELSEWHERE = PathReference("", Span(0, 0, 0), "possible", Context(), "link", "")
"""Stands for a link to another site. A path in its text is a path over there."""


def _with_echoes(
    mentions: list[Reference], links: list[tuple[Span, PathReference]]
) -> Iterator[Reference]:
    """A link whose text repeats its target is one reference."""
    links.sort(key=lambda each: each[0])
    starts = [(span.line, span.column) for span, _ in links]
    echoes: list[list[PathReference]] = [[] for _ in links]
    for each in mentions:
        index = bisect_right(starts, (each.span.line, each.span.column)) - 1
        span, link = links[index] if index >= 0 else (_ELSEWHERE.span, _ELSEWHERE)
        if span.line != each.span.line or span.end_column < each.span.end_column:
            yield each
        elif isinstance(each, PathReference) and _repeats(each.text, link.text):
            echoes[index].append(each)
        elif link is not _ELSEWHERE:
            yield replace(each, claim="possible")
    for (_, link), repeated in zip(links, echoes, strict=True):
        if link is not _ELSEWHERE:
            yield replace(link, echoes=tuple(repeated))


def _repeats(text: str, target: str) -> bool:
    ours, theirs = (f"/{re.sub(r'^(?:[.]*/)+', '', each).rstrip('/')}" for each in (text, target))
    return bool(target) and (ours.endswith(theirs) or theirs.endswith(ours))


def _targets(piece: Piece, source: str) -> list[Word]:
    if piece.kind == "html":
        attributes = () if source.startswith("<!--") else _ATTRIBUTE.finditer(source)
        return [Word(each[1], each.start(1)) for each in attributes]
    # A link by label has its target in a definition, which is read once.
    start = source.find(piece.target, source.rfind("](")) if source.endswith(")") else -1
    return [Word(piece.target, start)] if piece.target and start >= 0 else []


def _link(text: str, site: _Site) -> Iterator[PathReference]:
    found = syntax.target(text)
    if found and found.scheme in ("", "mdc:") and (found.path or found.anchor):
        yield _located(found, text, site, "rooted link" if found.scheme else "link", "certain")


def _located(
    found: syntax.Address, text: str, site: _Site, form: Any, claim: Claim
) -> PathReference:
    anchor = site.written(found.anchor) if found.anchor else None
    path = site.written(Word(found.path, found.start))
    lines = tuple(map(site.written, found.lines))
    return PathReference(*path, claim, site.context, form, text[found.start :], anchor, lines)


def _word(text: str, site: _Site) -> Iterator[Reference]:
    if text.startswith("@"):
        return _path(text[1:], site.after(1), "import")
    return _path(text, site, "prose")


def _path(text: str, site: _Site, form: str) -> Iterator[Reference]:
    if not (found := syntax.location(text)) or not re.search(r"[^\W\d]", found.path):
        return
    if re.search(r"\*|\{[^}]*,", found.path):
        if form != "prose" and "/" in found.path:
            glob = site.written(Word(found.path, 0))
            yield GlobReference(*glob, "possible", site.context, (glob,))
        return
    is_path = "/" in found.path.strip("/") or "\\" in found.path or looks_like_path(found.path)
    if form in ("code", "argument") and not is_path and "/" not in found.path:
        form = "word"
    is_likely = is_path and form != "word"
    yield _located(found, text, site, form, "likely" if is_likely else "possible")


def _symbol(text: str, site: _Site, claim: Claim) -> Iterator[Reference]:
    found = syntax.chain(text)
    if found and (found.is_call or found.names[1:] or is_compound(found.names[0].text)):
        names = tuple(map(site.written, found.names))
        yield SymbolReference(
            *site.written(Word(text, 0)), claim, site.context, names, found.is_call
        )


def _in_span(text: str, site: _Site) -> Iterator[Reference]:
    first, _, rest = text.replace("\xa0", " ").partition(" ")  # As pasted from a web page.
    if "/" in first and looks_like_file(rest) and not looks_like_file(first) and "/" not in rest:
        yield _located(syntax.Address(text), text, site, "code", "possible")
        return
    if not looks_like_file(text):
        yield from _symbol(text, site, "likely")
    if not rest:
        # `@scope/name` is a package, but `@docs/a.md` is how some agents write a path.
        has_mark = text.startswith("@") and looks_like_path(text)
        if has_mark or not text.startswith("@"):
            yield from _path(text[has_mark:], site.after(has_mark), "code")
    elif not syntax.chain(text):
        yield from _in_script(text, site, [], is_shell=True)


def _in_code(passage: Passage) -> Iterator[Reference]:
    block = passage.block
    context = Context(passage.directories, partial(hedges_around, "", 0, 0, passage.lead_in))
    has_prompts = any(line.text.startswith("$ ") for line in block.lines)
    entered: list[str] = []
    seen: set[str] = set()
    for line in block.lines:
        site = _Site(partial(_span, line), context)
        if block.language in _SHELLS | _PLAIN:
            # Beside prompts, the other lines are output. A lone path may be a row of a tree.
            is_command = line.text.startswith("$ ") or not has_prompts
            if is_command and re.match(
                r"\s*(?:[$%>]\s|[.\w-]+\s+[^\s#]|\.[/\\]|\w+=|--|\S+/\S+\s+[-\w])", line.text
            ):
                yield from _in_script(line.text, site, entered, is_shell=block.language in _SHELLS)
        elif block.language not in _NOT_CODE:
            code = _COMMENT_OR_STRING.sub(lambda each: " " * len(each[0]), line.text[:500])
            for name in re.finditer(r"(?<![\w$])(?<![^:]:)[A-Za-z_]\w+", code):
                if name[0] not in seen and is_compound(name[0]):
                    seen.add(name[0])
                    word = site.written(Word(name[0], name.start()))
                    yield SymbolReference(*word, "possible", context, (word,))


def _in_script(
    text: str, site: _Site, entered: list[str], *, is_shell: bool
) -> Iterator[Reference]:
    """`entered` holds the `cd`s of the block so far."""
    for words in map(without_wrappers, syntax.commands(text)):
        context = replace(site.context, directories=(*site.context.directories, *entered[-3:]))
        tasks = list(invocations(words))
        for each in tasks:
            claim: Claim = "likely" if each.is_surely_a_task else "possible"
            command = text[words[0].start : each.task.start + len(each.task.text)]
            directory = each.directory or (entered[-1] if entered else None)
            yield TaskReference(
                *site.written(each.task),
                claim,
                context,
                each.runner,
                command,
                directory,
                each.package,
            )
        is_cd = len(words) == 2 and words[0].text in ("cd", "pushd")
        for word in inputs(words):
            is_task = any(word == each.task for each in tasks)
            is_directory = is_cd and word != words[0]
            if is_directory or (
                not is_task and (re.search(r"[/\\]", word.text) or looks_like_file(word.text))
            ):
                for found in _path(
                    word.text, _Site(site.locate, context).after(word.start), "argument"
                ):
                    yield (
                        found
                        if is_shell or word.text.startswith("./")
                        else replace(found, claim="possible")
                    )
        if is_cd:
            entered.append(words[1].text)
