"""Carries what a person changed in a published index into the next build."""

import json
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace

from navguide.core.errors import NavguideError
from navguide.sites.formats import PUBLISHED, Format, read, render
from navguide.sites.model import Index, Page

_FIELDS = ("title", "description", "type", "method")


def with_edits(
    index: Index, texts: Mapping[Format, str], ours: Collection[Format], *, drop_new: bool
) -> tuple[Index, set[Format]]:
    """Also gives the edited files in which nothing is lost. `ours` are as a build wrote them."""
    kept: set[Format] = set()
    witness = next((each for each in PUBLISHED[:3] if each in ours), None)
    if witness is None and drop_new and '"edited"' in texts.get("json", ""):
        witness = "json"  # --force must not drop the edits that earlier builds have kept.
    with suppress(NavguideError):
        if witness is None:
            return index, kept
        built = read(texts[witness])
        # The JSON alone records what was edited before.
        known = {page.path: page for _, page in read(texts.get("json", texts[witness])).pages()}
        edits = {
            path: {key: getattr(page, key) for key in page.edited if key in _FIELDS}
            for path, page in known.items()
        }
        source = built
        for name in [] if drop_new else sorted(texts.keys() - ours):
            with suppress(NavguideError, ValueError):
                then, now = read(render(built, name)), read(texts[name])
                if _holds_nothing_else(texts[name], now, name) and _skeleton(then) == _skeleton(
                    now
                ):
                    for (_, old), (_, new) in zip(then.pages(), now.pages(), strict=True):
                        changed = {
                            key: getattr(new, key)
                            for key in _FIELDS
                            if getattr(old, key) != getattr(new, key)
                        }
                        edits.setdefault(new.path, {}).update(changed)
                    source = now if _prose(now) != _prose(then) else source
                    kept.add(name)
        said = {each.name: each.description for each in source.sections}
        sections = tuple(
            replace(each, description=said.get(each.name, "")) for each in index.sections
        )
        index = replace(
            index, sections=sections, description=source.description, navigation=source.navigation
        )
        index = _mapped(
            index,
            lambda page: replace(
                page, **edits.get(page.path, {}), edited=tuple(sorted(edits.get(page.path, ())))
            ),
        )
    return index, kept


def _holds_nothing_else(text: str, index: Index, name: Format) -> bool:
    again = render(index, name)
    return (
        bool(json.loads(again) == json.loads(text))
        if name == "json"
        else again.split() == text.split()
    )


def _prose(index: Index) -> list[str]:
    return [index.description, index.navigation, *(each.description for each in index.sections)]


def _skeleton(index: Index) -> Index:
    """Less all that may be edited."""
    sections = tuple(replace(each, description="") for each in index.sections)
    return _mapped(
        replace(index, sections=sections, description="", navigation=""),
        lambda page: Page(page.path),
    )


def _mapped(index: Index, change: Callable[[Page], Page]) -> Index:
    return replace(
        index, sections=tuple(replace(e, pages=tuple(map(change, e.pages))) for e in index.sections)
    )
