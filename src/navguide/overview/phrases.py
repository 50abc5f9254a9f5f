"""Cuts what somebody wrote down to a comment for a guide, or to nothing if it says nothing."""

import re

from navguide.core.paths import name_of
from navguide.core.text import printable

_PREFERRED, _LONGEST = 64, 96
_OPENING = re.compile(
    r"(?:(?:this|the) (?:\w+ )?(?:file|module|package|crate|directory|folder|class|script|library"
    r"|project|repo(?:sitory)?)|package \S+) (?:is (?:used to |responsible for )?|contains |holds "
    r"|provides |defines |implements |(?=[a-z]+s ))",
    re.IGNORECASE,
)
_BOILERPLATE = re.compile(
    r"copyright|©|licen[cs]e|generated (?:by|from|with)|auto-?generated|do not (?:edit|modify)"
    r"|created by|bootstrapped with|part of\b|https?:|www\.|^(?:todo|fixme|note|warning|see|usage"
    r"|author|run|install|to (?:run|install|use|get)|welcome|please|make sure|first|you|we|if)\b"
    r"|[{};=]|\w\(\w*[,.)]?$|^\W{2}|^@",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"[,;:] | [-–—(]| (?:that|which|so|where|when|including|such as|using|with|via|by) "
)
_FILLER = "a an the of for and to module package file class script directory folder main tests test"


def phrase(text: str, path: str) -> str:
    name = name_of(path)
    stem = name.rpartition(".")[0] or name
    words = " ".join(re.sub(r"\*\*|`|\{@\w+ ([^}]*)\}", r"\1", text).split())
    words = re.sub(
        rf"(?i)^(?:\S*/)?(?:{re.escape(name)}|{re.escape(stem)})(?: ?[-–—:]+ | is (?=an? |the ))",
        "",
        words,
    )
    if opening := _OPENING.match(words):
        words = words[opening.end() :]
    words = _cut(re.split(r"(?<!e\.g)(?<!i\.e)[.!](?: [A-Z]|$)|。", words)[0].rstrip(":,; "))
    if _BOILERPLATE.search(words) or printable(words) != words or _is_list_of_names(words):
        return ""
    if not _terms(words) - _terms(f"{path} {_FILLER}"):
        return ""
    is_plain = re.match(r"[a-z]+(?: |$)", words)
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
