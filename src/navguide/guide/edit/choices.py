"""Rewrites a choice list, keeping the spelling of what does not change."""

import re

from navguide.guide.model import ChoiceList
from navguide.guide.quoting import quoted


def fitting_option(item: ChoiceList, path: str) -> str | None:
    """The option that would expand to this path, if there can be one."""
    inner = path[len(item.prefix) : len(path) - len(item.suffix)]
    return inner if item.prefix + inner + item.suffix == path else None


def shared_frame(item: ChoiceList, paths: list[str]) -> tuple[str, str] | None:
    """A prefix and a suffix around which the same options give these paths."""
    first, option = paths[0], item.options[0].text
    for start in reversed(range(len(first) - len(option) + 1)):
        prefix, suffix = first[:start], first[start + len(option) :]
        if paths == [prefix + each.text + suffix for each in item.options]:
            return prefix, suffix
    return None


def with_frame(item: ChoiceList, written: str, prefix: str, suffix: str) -> str:
    left, right = _brackets(item, written)
    before = written[:left] if prefix == item.prefix else _escaped(prefix)
    after = written[right + 1 :] if suffix == item.suffix else _escaped(suffix)
    return before + written[left : right + 1] + after


def with_options(item: ChoiceList, written: str, options: dict[int, str]) -> str:
    """Only the options given, by their index; at least two."""
    left, right = _brackets(item, written)
    offset = item.span.column
    slots: list[str] = []
    previous_end = left + 1
    for index, option in enumerate(item.options):
        start, end = option.span.column - offset, option.span.end_column - offset
        lead, source = written[previous_end:start], written[start:end]
        previous_end = end
        if index in options:
            if options[index] != option.text:
                plain = not re.search(r'[\s#"\\\[\],]', options[index])
                source = options[index] if plain else quoted(options[index])
            slots.append((lead if slots or not index else "") + source)
    return written[: left + 1] + "".join(slots) + written[min(previous_end, right) :]


def _brackets(item: ChoiceList, written: str) -> tuple[int, int]:
    first = item.options[0].span.column - item.span.column
    last = item.options[-1].span.end_column - item.span.column
    return written.rindex("[", 0, first), written.index("]", last)


def _escaped(text: str) -> str:
    return re.sub(r'[ #"`\\\[\]]', r"\\\g<0>", text)
