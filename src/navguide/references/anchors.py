"""Judges the `#anchor` of a link to a Markdown document."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from navguide.core.text import normalized
from navguide.documents.markdown.anchors import explicit_anchors, sections
from navguide.documents.markdown.blocks import MAX_LINES, read_markdown
from navguide.references.faults import MissingAnchor
from navguide.references.model import Excused, PathReference, Verdict
from navguide.references.scope import Scope, finding
from navguide.repo.history.renames import Departure, follow_name

_BUILT_IN = re.compile(r"|top|readme(?:-ov-file)?|l\d+.*|[/!:].*|fn.*|footnote.*")
_INCLUDES = re.compile(r"(?m)^\s*(?:--8<--|::: ?[\w.]+\.\w|\{[{%!#]|import .* from |```\{)")
_SITE_SETTINGS = ("mkdocs.yml", "mkdocs.yaml", "conf.py", "book.toml", ".vitepress", "_config.yml")


class _Anchors(NamedTuple):
    sections: dict[str, str]
    names: set[str]
    loose: set[str]
    is_complete: bool


def judge_anchor(reference: PathReference, scope: Scope, path: str, own_text: str) -> Verdict:
    """None if the anchor is there."""
    assert reference.anchor
    written = reference.anchor
    name = unquote(written.text).lower().removeprefix("user-content-")
    anchors = _anchors(own_text if path == scope.path else scope.repository.read(path))
    if _BUILT_IN.fullmatch(name) or _visible(name) in anchors.names:
        return None
    if not anchors.is_complete:
        return Excused("its document includes text from elsewhere")
    # Each site generator has its own way with punctuation.
    if _loose(name) in anchors.loose and any(map(scope.repository.names.named, _SITE_SETTINGS)):
        return None

    def read(state: str, file: str) -> dict[str, str]:
        return _anchors(scope.repository.history.read(state, file) or b"").sections

    held = scope.when_held(written.text, lambda at: name in read(at.state, scope.from_top(path)))
    if held is None and reference.claim != "certain":
        return None
    commit, new = Departure(None)
    if held:
        history = scope.repository.history
        commit, new = follow_name(history, scope.from_top(path), name, held[0].position, read)
    new = new if new in anchors.sections else None
    said = f"`#{written.text}`"
    offers = [] if new else get_close_matches(name, list(anchors.sections)[:100], 1, cutoff=0.75)
    if new:
        explanation = f"{said} became `#{new}` in {commit}"
    else:
        explanation = f"{said} left `{path}` in {commit}" if commit else f"`{path}` has no {said}"
        explanation += "".join(f"; it may be `#{each}`" for each in offers)
    fault = MissingAnchor(written.span, reference.whole, explanation, True, commit, new)
    return finding(fault, [(written, new)] if new else [], [(written, each) for each in offers])


@lru_cache(maxsize=64)
def _anchors(content: str | bytes) -> _Anchors:
    text = normalized(content if isinstance(content, str) else content.decode(errors="replace"))
    if text.count("\n") > MAX_LINES:
        return _Anchors({}, set(), set(), is_complete=False)
    found = sections(read_markdown(text))
    names = set(map(_visible, {*found, *explicit_anchors(text)}))
    return _Anchors(found, names, set(map(_loose, names)), not _INCLUDES.search(text))


def _visible(anchor: str) -> str:
    """GitHub keeps the invisible half of an emoji in an anchor. Other viewers do not."""
    return re.sub("[\ufe0f\u200d]", "", anchor)


def _loose(anchor: str) -> str:
    return re.sub(r"[\W_]", "", anchor)
