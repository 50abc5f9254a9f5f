"""Tells the files that `site build` wrote from those that a person wrote or edited.

The formats have no room for a mark of ours. But a build writes one index five times, so its files
are exactly what that index renders to, and an edited one no longer is.
"""

import re
from collections.abc import Mapping
from contextlib import suppress

from navguide.core.changes import has_conflict_markers
from navguide.core.errors import NavguideError
from navguide.sites.formats import Format, read, render
from navguide.sites.serve import nginx_snippet


def written_by_build(texts: Mapping[Format, str]) -> set[Format]:
    """The formats whose files are exactly as a build wrote them. Texts are normalized."""
    ours: set[Format] = set()
    for witness in ("json", "xml", "md"):
        with suppress(NavguideError):
            if witness in texts and len(ours) < len(texts):
                index = read(texts[witness])
                agreeing = {name for name, text in texts.items() if render(index, name) == text}
                ours = max(ours, agreeing, key=len)
    # An edited file can agree with itself, and with the formats that cannot show the edit.
    if len(ours - {"txt", "llms"}) < 2:
        ours = set()
    return ours | {name for name, text in texts.items() if has_conflict_markers(text)}


def is_our_nginx_snippet(text: str) -> bool:
    base = re.match(r"location = ([\w/.~-]*?)/\.well-known/", text)
    return base is not None and text == nginx_snippet(f"https://host{base[1]}")
