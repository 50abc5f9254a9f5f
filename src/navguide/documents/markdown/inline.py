"""The pieces of a paragraph, heading or cell: code spans, links and prose, with their places."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from markdown_it import MarkdownIt, rules_inline
from markdown_it.token import Token

from navguide.documents.markdown.blocks import Block, Markdown

_Rule = Callable[[rules_inline.StateInline, bool], bool]
_RULES: dict[str, _Rule] = {
    "backticks": rules_inline.backtick,
    "link": rules_inline.link,
    "image": rules_inline.image,
    "autolink": rules_inline.autolink,
    "html_inline": rules_inline.html_inline,
}


@dataclass(frozen=True, slots=True)
class Piece:
    """`start` and `end` are offsets in the block's text, and include the piece's own marks."""

    kind: Literal["code", "link", "image", "url", "html"]
    start: int
    end: int
    text: str
    """Without markup."""
    target: str = ""
    title: str = ""


class Inline:
    def __init__(self, block: Block, markdown: Markdown) -> None:
        self.source = block.text
        self._tokens: list[Token] = []
        matches: list[tuple[int, int, str, list[Token]]] = []
        environment = {"references": markdown.definitions, "top": self._tokens, "matches": matches}
        _parser().inline.parse(self.source, _parser(), environment, self._tokens)
        self.pieces = [_piece(*each) for each in sorted(matches, key=lambda match: match[0])]
        """In the order of their starts. A link's text may hold further pieces."""

    @property
    def text(self) -> str:
        return _plain(self._tokens)

    @property
    def text_after_first_link(self) -> str:
        closers = (at for at, token in enumerate(self._tokens) if token.type == "link_close")
        return _plain(self._tokens[next(closers, len(self._tokens)) :])


def _piece(start: int, end: int, rule: str, tokens: list[Token]) -> Piece:
    kinds: dict[str, Any] = {"backticks": "code", "autolink": "url", "html_inline": "html"}
    attributes = tokens[0].attrs
    target, title = attributes.get("href") or attributes.get("src", ""), attributes.get("title", "")
    return Piece(kinds.get(rule, rule), start, end, _plain(tokens), str(target), str(title))


def _plain(tokens: list[Token]) -> str:
    kept = (
        each for each in tokens if each.type not in ("html_inline", "image") and not each.nesting
    )
    return "".join(" " if each.type.endswith("break") else each.content for each in kept)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt()
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    parser.inline.ruler2.disable("fragments_join")  # It would move text out of a piece.
    for name, rule in _RULES.items():
        parser.inline.ruler.at(name, _recording(name, rule))
    return parser


def _recording(name: str, rule: _Rule) -> _Rule:
    """markdown-it's tokens have no positions, so each rule notes where it matched."""

    def record(state: rules_inline.StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens) + bool(state.pending)
        if not rule(state, silent):
            return False
        # An image's description is parsed as a text of its own, with other offsets.
        if not silent and state.tokens is state.env["top"] and (made := state.tokens[count:]):
            state.env["matches"].append((start, state.pos, name, made))
        return True

    return record
