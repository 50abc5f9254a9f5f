"""Judges what a guide or a drawn tree says beside its paths: its comments, and its omissions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from navguide.checks.model import Finding
from navguide.code.names import definitions, is_named_after, stands_in_code
from navguide.core.diagnostics import Span
from navguide.core.paths import ancestors, below, name_of, parent_of
from navguide.references.faults import StaleComment, UnlistedDirectory
from navguide.references.hedges import excuse, hedges_around
from navguide.references.model import Located
from navguide.documents.names import is_compound
from navguide.references.scope import Scope, finding
from navguide.references.symbols import declaring_files, place_in_code, symbol_departure
from navguide.references.words import SourceWords, is_source
from navguide.repo.history.provenance import Mention
from navguide.repo.repository import Repository
from navguide.repo.resolution import Commit

_NAME = re.compile(r"(?<![\w/.-])[A-Za-z_]\w*(?![\w/-]|\.\w)")
_MAX_NAMED = 4
_LEAST_SIBLINGS = 2
_LEAST_SHARE_LISTED = 0.75


class Listed(NamedTuple):
    """A path that a listing names."""

    path: str
    is_directory: bool
    span: Span
    line: str
    comment: str

    @property
    def name(self) -> str:
        return name_of(self.line[self.span.column - 1 : self.span.end_column - 1].strip("`/"))


def judge_listing(
    entries: Sequence[Listed], open_ended: set[str], scope: Scope
) -> Iterator[Finding]:
    """`open_ended` has the directories under which a `...` stands for the rest."""
    entries = [_followed(each, scope) for each in entries]
    for entry in entries:
        yield from _stale_comments(entry, scope)
    yield from _omissions(entries, open_ended, scope)


def _followed(entry: Listed, scope: Scope) -> Listed:
    """A stale line has a fault of its own. Its successor is no omission."""
    if scope.repository.files.kind(entry.path):
        return entry
    return entry._replace(
        path=getattr(scope.repository.resolver.resolve(entry.path), "path", entry.path), comment=""
    )


def _stale_comments(entry: Listed, scope: Scope) -> Iterator[Finding]:
    for found in _NAME.finditer(entry.comment):
        name = found[0]
        is_marked = entry.comment[found.end() :].startswith(("`", "()"))
        if not (is_compound(name) or is_marked) or not scope.repository.history.head:
            continue
        words = scope.repository.derived(SourceWords)
        if any(_has(words, path, name) for path in _files(words, entry, name, None)):
            continue
        if not (held := scope.when_held(name, partial(_declaring, words, entry, name))):
            continue
        then, path = held
        commit, new = symbol_departure(scope, path, name, then.position)
        new = new if new and _has(words, path, new) else None
        if excuse(
            hedges_around(entry.comment, *found.span(), ""),
            then=then.passage,
            was_renamed=bool(new),
        ):
            continue
        when = f" in {commit}" if commit else ""
        explanation = (
            f"`{name}` became `{new}`{when}" if new else f"`{name}` left `{entry.path}`{when}"
        )
        if homes := declaring_files(words, name, None) or list(
            filter(None, [place_in_code(words, name)])
        ):
            explanation += f"; it is now in `{homes[0]}`"
        start = entry.line.rfind(entry.comment)
        column = start + found.start() + 1
        span = Span(entry.span.line, column, column + len(name)) if start >= 0 else entry.span
        new = new if start >= 0 else None
        fault = StaleComment(span, name, explanation, False, commit, new)
        yield finding(fault, [(Located(name, span), new)] if new else [])


def _files(words: SourceWords, entry: Listed, name: str, state: str | None) -> Iterator[str]:
    if not entry.is_directory:
        return filter(is_source, [entry.path])
    return (each for each in words.holders(name, state) if below(entry.path, each))


def _has(words: SourceWords, path: str, name: str) -> bool:
    return is_named_after(path, name) or stands_in_code(path, words.text(None, path), name)


def _declaring(words: SourceWords, entry: Listed, name: str, at: Mention) -> str | None:
    if entry.is_directory and words.is_common(name):
        return None
    for path in _files(words, entry, name, at.state):
        text = words.text(at.state, path)
        if name in text and any(each.name == name for each in definitions(path, text)):
            return path
    return None


def _omissions(entries: Sequence[Listed], open_ended: set[str], scope: Scope) -> Iterator[Finding]:
    listed = {each.path: each for each in entries if each.is_directory}
    named = {*listed, *(parent for each in entries for parent in ancestors(each.path))}
    families = defaultdict(list)
    for each in listed.values():
        families[parent_of(each.path)].append(each)
    for parent, siblings in families.items():
        if len(siblings) < _LEAST_SIBLINGS or parent in open_ended:
            continue
        present = scope.repository.derived(_subdirectories).get(parent, ())
        unlisted = [each for each in present if each not in named]
        if not unlisted or not scope.repository.history.head:
            continue
        births = {each: _birth(scope, each) for each in unlisted}
        # The last sibling dates the list. What came before it was left out on purpose.
        mentions = [scope.provenance.first(each.name) for each in siblings]
        if not all(mentions):
            continue
        written = max(each.position for each in mentions if each)
        new = [each for each in unlisted if births[each] > written]
        if new and len(siblings) >= _LEAST_SHARE_LISTED * (len(present) - len(new)):
            history = scope.repository.history
            commit = history.commit(min(*map(births.__getitem__, new), len(history) - 1))
            yield Finding(_unlisted(new, listed.get(parent, siblings[0]).span, commit))


def _unlisted(paths: list[str], span: Span, commit: Commit) -> UnlistedDirectory:
    named = ", ".join(f"`{each}/`" for each in paths[:_MAX_NAMED])
    if len(paths) == 1:
        explanation = f"{named} was made in {commit}, and is not listed with its siblings"
    else:
        more = f" and {len(paths) - _MAX_NAMED} more" * (len(paths) > _MAX_NAMED)
        explanation = (
            f"{named}{more} were made since {commit}, and are not listed with their siblings"
        )
    # It takes up no columns, so that the parent's own fault is reported too.
    place = Span(span.line, span.column, span.column)
    return UnlistedDirectory(
        place,
        " ".join(f"{each}/" for each in paths),
        explanation,
        commit=commit,
        paths=tuple(paths),
    )


def _birth(scope: Scope, directory: str) -> int:
    history = scope.repository.history
    events = map(history.events, history.paths_below(scope.from_top(directory)))
    return min((each[0][0] for each in events if each), default=len(history))


def _subdirectories(repository: Repository) -> dict[str, list[str]]:
    """Those that hold a file and are not hidden."""
    homes = {parent_of(each.path) for each in repository.entries if each.kind == "file"}
    found = defaultdict(list)
    for path in sorted(homes.union(*map(ancestors, homes)) - {""}):
        if not name_of(path).startswith("."):
            found[parent_of(path)].append(path)
    return found
