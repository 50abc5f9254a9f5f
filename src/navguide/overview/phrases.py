"""Cuts what somebody wrote down to a comment for a guide, or to nothing if it says nothing."""

import re

from navguide.core.paths import name_of
from navguide.core.text import printable

_PREFERRED, _LONGEST = 64, 96
_OPENING = re.compile(
    r"(?:(?:this|the) (?:\w+ )?(?:file|module|package|crate|directory|folder|class|script|library"
    r"|project|repo(?:sitory)?)|package \S+) (?:is (?:used to |responsible for )?|contains |holds "
    r"|provides |defines? |implements |(?=[a-z]+s ))",
    re.IGNORECASE,
)
_BOILERPLATE = re.compile(
    r"copyright|©|licen[cs]e|generated (?:by|from|with)|auto-?generated|do not (?:edit|modify)"
    r"|created by|bootstrapped with|is built (?:with|using)|part of\b|this repo|https?:|www\."
    r"|^(?:todo|fixme|note|warning|see|usage|author|run|install|to|welcome|please|make sure|first"
    r"|if|when|avoid|import|make)\b|\b(?:we|you|your)\b|[{};=]|\w\(\w*[,.)]?$|^[^\w.\"]"
    r"|\b(?:the|an?|to|of|for|in|and)$",
    re.IGNORECASE,
)
# A title and the line below it reach us joined.
_SENTENCE_END = re.compile(
    r"(?<!e\.g)(?<!i\.e)(?<!etc)[.!](?: |$)|。"
    r"| (?:Defines|Handles|Provides|Contains|Implements|This) "
)
_CLAUSE = re.compile(r"[,;:] | [-–—(]| (?:that|which|so|including|such as) ")
_FILLER = "a an the of for and to module package file class script directory main test export init"


def phrase(text: str, path: str) -> str:
    name = name_of(path)
    own_name = "|".join(map(re.escape, (name, name.rpartition(".")[0] or name)))
    words = " ".join(re.sub(r"\*\*|`|\{@\w+ ([^}]*)\}", r"\1", text).split())
    words = re.sub(r"^([_*])(\w.*?)\1(?!\w)", r"\2", words)  # A tagline is often in italics.
    link = r" ?[-–—:]+ | (?:is|represents) (?=an? |the )| provides "
    words = re.sub(rf"(?i)^(?:\S*/)?(?:{own_name})(?:{link})", "", words)
    if opening := _OPENING.match(words):
        words = words[opening.end() :]
    words = _cut(_SENTENCE_END.split(words)[0].rstrip(":,; "))
    if _BOILERPLATE.search(words) or printable(words) != words or _is_list_of_names(words):
        return ""
    if not _terms(words) - _terms(f"{path} {_FILLER}"):
        return ""
    is_plain = re.match(r"[a-z]+(?:-[a-z]+)? ", words)
    return words[0].upper() + words[1:] if is_plain else words


def _cut(words: str) -> str:
    """At the end of a clause. Half a thought is worse than none."""
    if len(words) <= _PREFERRED:
        return words
    ends = [each.start() for each in _CLAUSE.finditer(words, 24)]
    ends = [end for end in ends if words.count("(", 0, end) == words.count(")", 0, end)]
    fitting = [end for end in ends if end <= _PREFERRED]
    end = fitting[-1] if fitting else min([*ends, len(words)])
    return words[:end].rstrip(",;: ") if end <= _LONGEST else ""


def _is_list_of_names(words: str) -> bool:
    return all(re.search(r"[a-z][A-Z]|\w[_.]\w|\(\)", each) for each in words.split())


def _terms(text: str) -> set[str]:
    parts = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\da-zA-Z_]+", text)
    return {each.lower().removesuffix("s") for each in parts}
