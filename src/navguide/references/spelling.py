"""Turns a written path into one of the repository, and a new path into the old one's spelling."""

import posixpath
import re
from urllib.parse import quote, unquote

from navguide.core.paths import below
from navguide.references.model import PathReference
from navguide.repo.names import NameIndex


def is_link(reference: PathReference) -> bool:
    return reference.form in ("link", "rooted link")


def plain_path(reference: PathReference) -> str:
    text = unquote(reference.text) if is_link(reference) else reference.text
    return re.sub(r"\\(?=_)", "", text).replace("\\", "/")


def respelled(reference: PathReference, base: str | None, new: str, names: NameIndex) -> str:
    """`base` is where the written path started. None if it was partial."""
    old = plain_path(reference)
    is_relative = reference.form in ("link", "import", "argument") or old.startswith(("./", "../"))
    if old.startswith("/"):
        text = f"/{new}"
    elif base is None:
        text = _ending(new, old.strip("/").count("/") + 1, names)
    elif is_relative:
        text = posixpath.relpath(f"/{new}", f"/{base}")
    else:
        text = below(base, new) or new
    if old.startswith("./") and not text.startswith("../"):
        text = f"./{text}"
    text += "/" * old.endswith("/")
    if is_link(reference):
        is_escaped = "%" in reference.text
        return (
            quote(text, safe="/@+,=&~!$'*") if is_escaped else re.sub(r"[\s()#?%<>]", _escape, text)
        )
    return text.replace("/", "\\") if "\\" in reference.text and "/" not in reference.text else text


def can_stand(reference: PathReference, text: str) -> bool:
    """Whether a new name stays one path where the old one stood, and never becomes a command."""
    unsafe = r"[`|\x00-\x1f]" if reference.form == "code" else r"[\s`|;&$<>()'\"*?#!\x00-\x1f]|^-"
    return is_link(reference) or not re.search(unsafe, text)


def _escape(found: re.Match[str]) -> str:
    return quote(found[0])


def _ending(path: str, length: int, names: NameIndex) -> str:
    """As many segments as before, or as many more as tell it from its namesakes."""
    segments = path.split("/")
    while length < len(segments) and len(names.ending_with("/".join(segments[-length:]))) > 1:
        length += 1
    return "/".join(segments[-length:])
