"""Who uses a symbol or a file. It goes by names and imports, and knows nothing of types."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from navguide.code.languages import language_of
from navguide.code.names import offsets_in_code
from navguide.code.roles import role_of
from navguide.core.paths import parent_of
from navguide.search.index import SearchIndex, stem_of
from navguide.search.lines import found_line
from navguide.search.terms import terms


class Use(NamedTuple):
    path: str
    line: int
    symbol: str
    """The declaration that it lies in, if any."""
    text: str
    is_test: bool


def uses_of_symbol(index: SearchIndex, symbol: str) -> list[Use]:
    """`Cart.add` is every `add` in a file that also has `Cart`."""
    *owners, name = re.split(r"\.|::|#", symbol.removesuffix("()"))
    paths = _holding(index, name).intersection(*(_holding(index, each) for each in owners[-1:]))
    return _sorted(use for path in paths for use in _uses_in(index, path, [name]))


def uses_of_file(index: SearchIndex, target: str) -> list[Use]:
    """Where its importers, or in some languages its neighbours, name it or its declarations."""
    declared = index.facts(target).declarations
    outer = (
        e
        for e in declared
        if e.visibility != "local" and e.kind not in ("method", "property", "impl")
    )
    names = list(dict.fromkeys(each.own_name for each in outer))
    language = language_of(target)
    found: list[Use] = []
    for path in index.keys.keys() - {target} if language else ():
        is_neighbour = (
            language and language.needs_no_import and parent_of(path) == parent_of(target)
        )
        is_neighbour = language_of(path) is language and (is_neighbour or target.endswith(".swift"))
        if is_neighbour or (
            language_of(path) and target in index.resolver.resolve(path, index.facts(path).imports)
        ):
            found += _uses_in(index, path, names if is_neighbour else [*names, stem_of(target)])
    return _sorted(found)


def _holding(index: SearchIndex, name: str) -> set[str]:
    keys = index.corpus.holding("body", terms(name)) if terms(name).strip() else []
    return {index.paths[key] for key in keys if role_of(index.paths[key]) != "docs"}


def _uses_in(index: SearchIndex, path: str, names: list[str]) -> Iterator[Use]:
    text, declarations = index.text(path), index.facts(path).declarations
    lines, own = text.split("\n"), {(each.own_name, each.line) for each in declarations}
    numbers = set()
    for name in filter(text.__contains__, names):
        number = position = 0
        for offset in offsets_in_code(path, text, name):
            number += text.count("\n", position, position := offset)
            numbers.update([] if (name, number + 1) in own else [number + 1])
    for each in numbers:
        _, shown, symbol = found_line(lines, declarations, each)
        yield Use(path, each, symbol, shown, role_of(path) == "test")


def _sorted(uses: Iterable[Use]) -> list[Use]:
    return sorted(uses, key=lambda each: (each.is_test, each.path, each.line))
