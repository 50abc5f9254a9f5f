"""Keeps Lark's tables between runs, since loading one is many times quicker than building it.

Lark's own cache is a pickle, which would run whatever someone had put there.
"""

from collections.abc import Callable
from typing import Any
from zlib import crc32

import lark
from lark.grammar import Rule
from lark.lexer import TerminalDef

from navguide.core.caches import cache_path, load_record, save_record


def cached_parser(
    options: object, grammar: str, build: Callable[[], lark.Lark], transformer: object
) -> lark.Lark:
    key = ascii((lark.__version__, options, grammar))
    path = cache_path("tables", f"{crc32(key.encode()):08x}")
    known, data, memo = load_record(path) or (None, None, None)
    if known == key:
        # The parsers that `lark.tools.standalone` writes are loaded the same way.
        load: Callable[..., lark.Lark] = lark.Lark._load_from_dict
        return load(data, memo, transformer=transformer)
    parser = build()
    data, memo = parser.memo_serialize([TerminalDef, Rule])
    data["options"] = {**data["options"], "transformer": None}
    save_record(path, _plain([key, data, memo]))
    return parser


def _plain(value: Any) -> Any:
    """Lark names its rules with tokens, and only plain strings can be stored."""
    if isinstance(value, dict):
        return {_plain(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_plain, value))
    return str(value) if isinstance(value, str) else value
