"""What part a file plays in its project, judged by its path."""

import re
from functools import lru_cache
from typing import Literal

Role = Literal["source", "test", "docs", "example", "vendored", "data"]

_PATTERNS: dict[Role, str] = {
    "vendored": r"/(?:_?vendor(?:ed)?|third[_-]?party|node_modules|externa?l?|site-packages|dist)/"
    r"|\.min\.\w+$|[._](?:pb2?|generated|gen)\.\w+$",
    "test": r"/(?:[Tt]ests|__tests__|specs?|testdata|fixtures|e2e|__snapshots__)/"
    r"|/[\w.-]+(?:[_.-]t|T)ests/|\.Testing/"
    r"|^/(?:src/)?test(?:ing)?/|/src/\w*[tT]est/|/(?:test_[^/]*|tests?\.\w+|conftest\.py)$"
    r"|[._-](?:test|spec)\.\w+$|[a-z](?:Tests?|Spec|Suite)\.(?:java|cs|kt|swift|php|scala)$",
    "docs": r"^/(?:[Dd]ocs?|documentation[\w-]*|website)/|\.(?:md|mdx|rst|txt|adoc)$"
    r"|/(?:README|LICEN[CS]E|AUTHORS|CHANGE(?:S|LOG)|NEWS|PKG-INFO|METADATA|RECORD)[^/.]*$",
    "example": r"^/(?:examples?|samples?|demos?|\w*bench(?:es|marks?)?|tutorials?)/"
    r"|/(?:[Ee]xamples|[Ss]nippets|[Ss]amples|[\w-]*bench(?:es|marks))/",
    # Declarations of types repeat what the source says.
    "data": r"\.d\.[cm]?ts$",
    "source": r"\.(?:py[ix]?|[cm]?[jt]sx?|go|rs|java|kts?|[ch](?:pp|xx)?|cc|hh|cs|rb|php|swift|dart"
    r"|scala|lua|zig|exs?|erl|hs|ml|clj|jl|r|pl|m|mm|sh|bash|zsh|sql|vue|svelte|astro)$",
}
_COMPILED = [(role, re.compile(pattern)) for role, pattern in _PATTERNS.items()]


@lru_cache(maxsize=1 << 16)
def role_of(path: str) -> Role:
    return next((role for role, pattern in _COMPILED if pattern.search(f"/{path}")), "data")


def is_program(path: str) -> bool:
    """Whether it is written in a programming language, whatever part it plays."""
    return bool(dict(_COMPILED)["source"].search(path))
