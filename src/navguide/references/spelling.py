"""Turns a written path into one of the repository, and a new path into the old one's spelling."""

import posixpath
import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from navguide.core.paths import ancestors, below, name_of, resolved
from navguide.core.text import is_utf8
from navguide.documents.fragments import Located
from navguide.references.addresses import Address
from navguide.references.model import Reference
from navguide.repo.names import NameIndex
from navguide.repo.repository import Repository

_UNSAFE = {"code": r"[`|\x00-\x1f]", "prose": r"[\s`|;,&<>'\"*?#!\x00-\x1f]|^-|\]\("}
"""What a path may not hold in a code span and in prose. In a command it may hold still less."""


class Meaning(NamedTuple):
    """One path that the text may mean, and where it starts. A partial one has no base."""

    path: str
    base: str | None


def is_link(reference: Reference) -> bool:
    return reference.kind in ("link", "url")


def plain_path(reference: Reference) -> str:
    text = unquote(reference.text) if is_link(reference) else reference.text
    return re.sub(r"\\(?=_)", "", text).replace("\\", "/")


def _respelled(reference: Address, base: str | None, new: str, names: NameIndex) -> str:
    """`base` is where the written path started. None if it was partial."""
    old = plain_path(reference)
    is_relative = reference.form in ("link", "import", "program", "argument") or old.startswith(
        ("./", "../")
    )
    if old.startswith("/"):
        text = f"/{new}"
    elif base is None:
        text = _ending(new, old.strip("/").count("/") + 1, names)
    elif is_relative:
        text = posixpath.relpath(f"/{new}", f"/{base}")
    else:
        text = below(base, new) or new
    is_lost_to_the_shell = reference.form == "program" and "/" not in text
    if (old.startswith("./") and not text.startswith("../")) or is_lost_to_the_shell:
        text = f"./{text}"
    text += "/" * old.endswith("/")
    if is_link(reference):
        is_escaped = "%" in reference.text
        return (
            quote(text, safe="/@+,=&~!$'*", errors="surrogateescape")
            if is_escaped
            else re.sub(r"[\s()#?%<>]", _escape, text)
        )
    return text.replace("/", "\\") if "\\" in reference.text and "/" not in reference.text else text


def spelled_for(reference: Address, meaning: Meaning, new: str, repository: Repository) -> str:
    base, (first, slash, _) = meaning.base, plain_path(reference).partition("/")
    if base is None and slash and f"/{new}".count(f"/{first}/") == 1:
        # A partial path keeps its first name, since its reader finds the rest from there.
        base = f"/{new}".partition(f"/{first}/")[0][1:]
    elif base is None:
        # A partial path keeps its unspoken start, as long as the new one shares it.
        start = meaning.path.removesuffix(plain_path(reference).strip("./")).rstrip("/")
        base = start if start in ancestors(new) and "/" in reference.text else None
    return _respelled(reference, base, new, repository.names)


def path_changes(
    reference: Address, meaning: Meaning, new: str, repository: Repository
) -> list[tuple[Located, str]]:
    """The edits that make a reference, and its repetition in a link's text, name a new path."""
    text = spelled_for(reference, meaning, new, repository)
    if not can_stand(reference, text):
        return []
    changes = [(reference.located, text)]
    for label in reference.labels:
        written = plain_path(label)
        if label.text == reference.text and "%" not in text:
            repeated = text
        elif "/" not in written.rstrip("/"):
            repeated = name_of(new) + "/" * written.endswith("/")
        else:
            starts = (
                each for each in (meaning.base or "", "") if resolved(each, written) == meaning.path
            )
            repeated = _respelled(label, next(starts, None), new, repository.names)
        if not can_stand(label, repeated):
            return []
        changes.append((label.located, repeated))
    return changes


def can_stand(reference: Address, text: str) -> bool:
    """Whether a new name stays one path where the old one stood, and never becomes a command."""
    unsafe = _UNSAFE.get(reference.form, r"[\s`|;&$<>()\[\]{}'\"*?#!\x00-\x1f]|^-")
    return is_utf8(text) and (is_link(reference) or not re.search(unsafe, text))


def _escape(found: re.Match[str]) -> str:
    return quote(found[0])


def _ending(path: str, length: int, names: NameIndex) -> str:
    """As many segments as before, or as many more as tell it from its namesakes."""
    segments = path.split("/")
    while length < len(segments) and len(names.ending_with("/".join(segments[-length:]))) > 1:
        length += 1
    return "/".join(segments[-length:])
