"""Where the project's code declares or uses a name, now or in a state of history."""

import re

from navguide.code.names import Definition, definitions, imports, is_named_after, stands_in_code
from navguide.code.roles import role_of
from navguide.documents.names import is_compound
from navguide.references.scope import Scope
from navguide.references.source_words import SourceWords
from navguide.repo.history.renames import Departure, follow_name

_MAX_PARSED = 12
_CREDENTIAL = re.compile(r"_(?:KEY|TOKEN|SECRET)$")
"""A library often reads these for us, so their absence proves nothing."""
_SUPERTYPE = re.compile(r"\0(?:<[^<>]*>|\[[^\]]*\])? ?(?:\(\w|: ?[A-Z]|extends |< ?[A-Z:])")


def place_in_code(words: SourceWords, name: str, state: str | None = None) -> str | None:
    """A file whose code has the name, or is named after it."""
    for path in words.holders(name, state):
        text = words.text(state, path)
        if stands_in_code(path, text, name) or (text and is_named_after(path, name)):
            return path
    return next(words.holders(name), None) if state is None and words.is_common(name) else None


def declaring_files(words: SourceWords, name: str, state: str | None) -> list[str]:
    holders = list(dict.fromkeys(words.holders(name, state)))[:_MAX_PARSED]
    return [p for p in holders if any(each.name == name for each in _declared(words, state, p))]


def _declared(words: SourceWords, state: str | None, path: str) -> list[Definition]:
    return definitions(path, words.text(state, path))


def owning_file(words: SourceWords, name: str, state: str | None, *, is_marked: bool) -> str | None:
    """The file that made the name this project's, as against one that it only used.

    A name that the document does not mark as a symbol must be declared in the product's own code.
    """
    ours = [each for each in words.holders(name, state) if role_of(each) != "vendored"]
    if declaring := [each for each in declaring_files(words, name, state) if each in ours]:
        return next((each for each in declaring if _is_product(each)), None) or (
            declaring[0] if is_marked else None
        )
    if not is_marked or not is_compound(name) or _CREDENTIAL.search(name):
        return None
    texts = {path: words.text(state, path) for path in ours}
    if any(imports(text, name) for text in texts.values()):
        return None
    # A key, a variable or generated code is never declared, but is written in a string.
    quoted = re.compile(rf"""(?m)["'`].*\b{name}\b.*["'`]|^\s*{name}\??\s*[:=(]""")
    lines = ((path, line) for path in ours for line in texts[path].split("\n") if name in line)
    written = (path for path, line in lines if quoted.search(line[:500]) and _is_product(path))
    return next((path for path in written if stands_in_code(path, texts[path], name)), None)


def _is_product(path: str) -> bool:
    """Tests and examples make up names that mean nothing to the project."""
    return role_of(path.lower()) in ("source", "data") and "/docs/" not in path


def member_file(words: SourceWords, state: str | None, owner: str, member: str) -> str | None:
    """The file in which the type declares the member, or the project's code writes the pair."""
    files = list(dict.fromkeys(words.holders(f"{owner} {member}", state)))
    for path in files[:_MAX_PARSED]:
        text = words.text(state, path)
        if member in text and any(each[:2] == (member, owner) for each in definitions(path, text)):
            return path
    if not declaring_files(words, owner, state):
        return None
    return next(
        (p for p in files if stands_in_code(p, words.text(state, p), f"{owner}.{member}")), None
    )


def has_left_its_type(words: SourceWords, owner: str, member: str) -> bool:
    """A member's name may live on elsewhere. It has not left if the type may inherit it."""
    pair = f"{owner} {member}"
    for path in words.holders(pair):
        if stands_in_code(path, words.text(None, path), f"{owner}.{member}"):
            return False
    for path in declaring_files(words, owner, None):
        heads = (
            each.body[:300].partition("{")[0]
            for each in _declared(words, None, path)
            if each.name == owner
        )
        # A field has no outline, so the name anywhere in the type's file keeps it alive.
        if stands_in_code(path, words.text(None, path), member) or any(
            map(_SUPERTYPE.search, heads)
        ):
            return False
    return not words.is_common(pair) and member_file(words, None, owner, member) is None


def symbol_departure(scope: Scope, path: str, name: str, since: int) -> Departure:
    words = scope.repository.derived(SourceWords)

    def bodies(state: str, file: str) -> dict[str, str]:
        inside = "".join(scope.from_root([file]))
        text = words.text(state, inside)
        found = {each.name: each.body for each in definitions(inside, text)}
        return {name: "", **found} if stands_in_code(inside, text, name) else found

    return follow_name(scope.repository.history, scope.from_top(path), name, since, bodies)
