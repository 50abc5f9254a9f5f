"""The anchors that a document's headings and tags give it."""

import re
import unicodedata

from navguide.documents.markdown.blocks import Markdown
from navguide.documents.markdown.inline import Inline

_EXPLICIT = re.compile(
    r"""<[^<>]*?\s(?:id|name)\s*=\s*["']?([^"'\s>]+)|\{:?\s*#([\w:.-]+)[^{}]*\}"""
)
_HTML_HEADING = re.compile(r"<h[1-6][^<>]*>(.{0,500}?)</h[1-6]>", re.IGNORECASE | re.DOTALL)


def github_slug(heading: str) -> str:
    kept = (c for c in heading.lower() if c in "-_ " or unicodedata.category(c)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


def sections(markdown: Markdown) -> dict[str, str]:
    """By GitHub's anchor for each heading, the text under it."""
    headings = [block for block in markdown.blocks if block.kind == "heading"]
    ends = [*(each.first_line - 1 for each in headings[1:]), len(markdown.lines)]
    found: dict[str, str] = {}
    repeats: dict[str, int] = {}
    for heading, end in zip(headings, ends, strict=False):
        anchor = slug = github_slug(Inline(heading, markdown).text)
        while anchor in found:
            repeats[slug] = repeats.get(slug, 0) + 1
            anchor = f"{slug}-{repeats[slug]}"
        found[anchor] = "\n".join(e.text for e in markdown.lines[heading.last_line : end]).strip()
    return found


def explicit_anchors(text: str) -> set[str]:
    """Those that HTML or `{#id}` gives, in lower case."""
    titles = (re.sub(r"<[^<>]*>", "", each).strip() for each in _HTML_HEADING.findall(text))
    return {(a or b).lower() for a, b in _EXPLICIT.findall(text)} | set(map(github_slug, titles))
