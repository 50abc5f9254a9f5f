"""Reads one page's source: its front matter, title, first sentence and headings."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from navguide.code.summaries import of_prose
from navguide.core.errors import NavguideError
from navguide.core.faults import InputRejected, SkippedPath, unreadable_file
from navguide.core.text import decode, normalized
from navguide.documents.markdown.blocks import read_markdown
from navguide.documents.markdown.fences import fenced_lines
from navguide.documents.markdown.inline import Inline

_RST_HEADING = re.compile(r"(?m)^ *(\S.*)\n([=\-~^\"'`#*+])\2{2,} *$")
_MAX_HEADINGS = 40
_TITLE_REACH = 4000


@dataclass(frozen=True, slots=True)
class SourcePage:
    """What is known of a page. `stated` is its front matter, or the like."""

    path: str
    title: str = ""
    text: str = ""
    stated: dict[str, str] = field(default_factory=dict)
    summary: str = ""
    headings: tuple[str, ...] = ()


def page_text(read: Callable[[str], bytes], path: str, unseen: list[SkippedPath]) -> str | None:
    try:
        path.encode()
        return normalized(decode(read(path)))
    except (OSError, UnicodeError) as error:
        unseen.append(unreadable_file(path, error))
        return None
    except InputRejected as rejection:
        raise NavguideError(f"{path}: {rejection}") from None


def markdown_page(path: str, fields: dict[str, Any], text: str) -> SourcePage:
    scalars = {str(k): v for k, v in fields.items() if not isinstance(v, dict | list | None)}
    stated = {
        k: str(v).lower() if isinstance(v, bool) else " ".join(str(v).split())
        for k, v in scalars.items()
    }
    opening = read_markdown(text[:_TITLE_REACH])
    title = next((Inline(each, opening).text for each in opening.blocks if each.level == 1), "")
    code = fenced_lines(text)
    prose = "\n".join("" if at in code else line for at, line in enumerate(text.split("\n")))
    headings = map(_plain, re.findall(r"(?m)^#{2,4} +(.*)", prose))
    summary = of_prose(re.sub(r"(?m)^(?:!!!|:::|\{\{|export |--8<--| {4}).*", "", prose[:6000]))
    return SourcePage(path, _without_anchor(title), text, stated, _plain(summary), _first(headings))


def rst_page(path: str, text: str) -> SourcePage:
    title, *headings = [
        _plain(each[0]) for each in _RST_HEADING.findall(text) if re.search(r"\w", each[0])
    ] or [""]
    summary = of_prose(
        re.sub(r"(?m)^(?:\.\. |\s+\S).*", "", re.sub(r"(?m)^[ \t].*", "", text[:6000]))
    )
    return SourcePage(path, title, text, {}, _plain(summary), _first(headings))


def _first(headings: Any) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, headings)))[:_MAX_HEADINGS]


def _without_anchor(heading: str) -> str:
    return re.sub(r"\s*\{(?:/\*)? ?[#:].*\}$", "", heading).strip()


def _plain(text: str) -> str:
    text = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", _without_anchor(text[:400]))
    return " ".join(re.sub(r":[\w:]+:(?=`)| ?<[^<>]*>|`+_*|\*\*|\{\{.*?\}\}", "", text).split())
