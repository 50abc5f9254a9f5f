"""Where a file went in the step that removed it."""

import posixpath
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import islice
from typing import NamedTuple

from navguide.core.paths import ancestors, below, join, name_of, parent_of
from navguide.repo.history import content
from navguide.repo.history.diffs import Diff
from navguide.repo.history.timeline import History
from navguide.repo.names import is_common_name
from navguide.repo.resolution import How

_FORMATS = [
    set(each.split())
    for each in (
        ".md .markdown .mdx .mdc .rst .txt .adoc .org .",
        ".js .jsx .mjs .cjs .ts .tsx .mts .cts .coffee .vue .svelte",
        ".json .jsonc .json5 .yaml .yml .toml .ini .cfg .xml . .js .mjs .cjs .ts",
        ".css .scss .sass .less",
        ".png .jpg .jpeg .gif .svg .webp .avif",
        ".sh .bash .zsh .py .rb .pl .ps1 .js .mjs .ts .",
        ".java .kt .groovy .scala",
        ".c .cc .cpp .cxx .m .mm .swift",
        ".h .hh .hpp",
        ".sln .slnx",
    )
]
"""Extensions under which one thing can be written. "." stands for none."""
_SCAFFOLDING = re.compile(
    r"__init__\.py|index\..*|mod\.rs|package-info\.java|\..*|(?:package|tsconfig.*)\.json"
)
_LEAST_WORDS = 5
"""A file that every package has needs this many words of its own to be recognised."""
_LICENCE = re.compile(r"(?i)licen[cs]e.*|copying.*|notice")
_MAX_PEERS, _MAX_SIBLINGS = 12, 4
_MAX_RECEIVERS = 300
_SAMPLE = 9


class Successor(NamedTuple):
    path: str | None
    how: How = "renamed"
    candidates: tuple[str, ...] = ()
    is_blind: bool = False
    """Whether git lacked the content to tell."""


class Step:
    """A diff, with the evidence that can be drawn from it."""

    def __init__(self, history: History, position: int, diff: Diff) -> None:
        self._history = history
        self._position = position
        self._diff = diff
        self._arrived = {*diff.added, *diff.renamed.values()}
        self._went = {*diff.renamed, *diff.deleted}
        self._by_stem: defaultdict[str, list[str]] = defaultdict(list)
        self._left: defaultdict[str, list[str]] = defaultdict(list)
        for path in diff.added:
            self._by_stem[_stem(path)].append(path)
        for path in sorted(self._went):
            for directory in ancestors(path):
                self._left[directory].append(path)
        self._home = cache(self._home_of)
        self.is_renamed = cache(self._is_renamed)

    def successor(self, path: str) -> Successor:
        """The kinds of evidence, strongest first."""
        paired, carried = self._diff.renamed.get(path), self._carried(path)
        is_renamed = paired is not None and (paired == carried or self.is_renamed(path))
        if self._became_directory(path) and not (
            is_renamed and below(_stem(path), paired or "") is None
        ):
            return Successor(_stem(path), "split")
        if is_renamed or carried:
            return Successor(paired if is_renamed else carried)
        converted = [e for e in self._by_stem[_stem(path)] if _is_same_kind(path, e)]
        converted += [paired] if paired and _stem(paired) == _stem(path) else []
        if len(converted) == 1:
            return Successor(converted[0], "converted")
        if len(receivers := self._receivers(path)) == 1:
            return Successor(
                receivers[0], "renamed" if name_of(receivers[0]) == name_of(path) else "merged"
            )
        candidates = {*converted, *receivers, *filter(None, [paired]), *self._new_parts(path)}
        return Successor(
            None, candidates=tuple(sorted(candidates)), is_blind=path in self._diff.unpaired
        )

    def destinations(self, directory: str, paths: list[str]) -> dict[str, str]:
        """Git's renames of these files, and the files that went along with those, rewritten."""
        moves = {path: self._diff.renamed[path] for path in paths if path in self._diff.renamed}
        homes = Counter(home_of(directory, *move) for move in moves.items())
        for home, _ in homes.most_common(1):
            along = {path: join(home, below(directory, path) or "") for path in paths}
            moves |= {old: new for old, new in along.items() if new in self._arrived}
        return moves

    def is_convincing(self, directory: str, home: str, paths: list[str]) -> bool:
        """Whether more than boilerplate went from a directory to its new home."""
        # A file whose own rename leads elsewhere is no witness for this home.
        paths = [e for e in paths if below(home, self._diff.renamed.get(e, "")) is not None]
        paths = [each for each in paths if not _LICENCE.fullmatch(name_of(each))]
        sample = paths[:: 1 + len(paths) // _SAMPLE]
        return is_same_name(directory, home) or any(map(self.is_renamed, sample))

    def words_brought(self, path: str, receiver: str) -> set[bytes]:
        """The words that a file added to the one that it was merged into."""
        own, other = (self._history.read(self._diff.before, e) or b"" for e in (path, receiver))
        return content.own_words(own, [other])

    def _is_renamed(self, path: str) -> bool:
        new = self._diff.renamed.get(path)
        return new is not None and self._keeps_own_words(path, new)

    def _keeps_own_words(self, path: str, new: str) -> bool:
        history, before = self._history, self._diff.before
        # Among look-alikes that went in the same step, git pairs at random. So those come first.
        namesakes = sorted(history.names.named(name_of(path)), key=lambda e: e not in self._went)
        peers = self._held_before(namesakes, path, _MAX_PEERS)
        if name_of(new) != name_of(path):
            kind = (parent_of(path), _extension(path))
            beside = history.paths_below(parent_of(path))
            siblings = [e for e in beside if (parent_of(e), _extension(e)) == kind]
            peers += self._held_before(siblings, path, _MAX_SIBLINGS)
        old_text, new_text = history.read(before, path), history.read(self._diff.after, new)
        if old_text is None or new_text is None:  # A large file, a submodule or a link.
            return not peers or name_of(new) == name_of(path)
        others = [history.read(before, peer) or b"" for peer in peers]
        is_copy = old_text == new_text and old_text not in others
        if old_text == new_text and old_text.strip() and parent_of(new) == parent_of(path):
            return True
        if self._gained_suffix(path, new) and content.is_nearly_same(old_text, new_text):
            return True  # A twin beside it may have left it no word of its own.
        words = content.own_words(old_text, [] if is_copy else others)
        is_scaffold = name_of(new) == name_of(path) and _SCAFFOLDING.fullmatch(name_of(path))
        return len(words) >= (_LEAST_WORDS if is_scaffold else 1) and content.keeps(words, new_text)

    def _gained_suffix(self, path: str, new: str) -> bool:
        """Whether `new` is this name and a suffix, with no longer name that also went."""
        if parent_of(new) != parent_of(path) or _extension(new) != _extension(path):
            return False
        stem = _stem(new)
        shorter = (stem[: cut.start()] + _extension(new) for cut in re.finditer("[-_.]", stem))
        return [each for each in shorter if each in self._went][-1:] == [path]

    def _held_before(self, paths: list[str], but: str, limit: int) -> list[str]:
        held = (each for each in paths if each != but and self._history.held(each, self._position))
        return list(islice(held, limit))

    def _carried(self, path: str) -> str | None:
        """The same name in the place where the file's directory went."""
        for directory in reversed(ancestors(path)):
            if (home := self._home(directory)) is not None:
                new = join(home, below(directory, path) or "")
                return new if new in self._arrived else None
        return None

    def _home_of(self, directory: str) -> str | None:
        moves = self.destinations(directory, left := self._left[directory])
        homes = {old: home_of(directory, old, new) for old, new in moves.items()}
        for home, votes in Counter(homes.values()).most_common(1):
            voters = [old for old in homes if homes[old] == home]
            if (
                home != directory
                and votes * 2 > len(left)
                and self.is_convincing(directory, home, voters)
            ):
                return home
        return None

    def _became_directory(self, path: str) -> bool:
        inside = self._history.paths_below(_stem(path))
        is_new = not any(self._history.held(each, self._position) for each in inside)
        return is_new and bool(self._new_parts(path))

    def _new_parts(self, path: str) -> list[str]:
        """The directory of the file's name, if it gained files of that kind."""
        inside = self._history.paths_below(_stem(path))
        gained = any(each in self._arrived and _is_same_kind(path, each) for each in inside)
        return [_stem(path)] * gained

    def _receivers(self, path: str) -> list[str]:
        """The files that gained nearly all of this one's lines."""
        diff, read = self._diff, self._history.read
        sources = {new: old for old, new in diff.renamed.items() if old != path}
        alike = [each for each in (*self._arrived, *diff.modified) if _is_same_kind(path, each)]
        alike.sort(key=lambda e: (name_of(e) != name_of(path), parent_of(e) != parent_of(path), e))
        text = read(diff.before, path) if alike else None
        return [
            each
            for each in alike[:_MAX_RECEIVERS]
            if text and content.has_absorbed(text, b"", after := read(diff.after, each) or b"")
            if content.has_absorbed(text, read(diff.before, sources.get(each, each)) or b"", after)
            if self._keeps_own_words(path, each)
        ]


def is_same_name(directory: str, home: str) -> bool:
    """That two directories are both called `src` says nothing."""
    return name_of(directory) == name_of(home) and not is_common_name(name_of(home))


def home_of(directory: str, old: str, new: str) -> str:
    """The directory that holds `new` the way that `directory` held `old`."""
    inside = old[len(directory) :]
    if f"/{new}".endswith(inside):
        return new[: -len(inside)]
    return "/".join(new.split("/")[: -inside.count("/")])


def _stem(path: str) -> str:
    return posixpath.splitext(path)[0]


def _extension(path: str) -> str:
    return posixpath.splitext(path)[1]


def _is_same_kind(one: str, other: str) -> bool:
    extensions = {_extension(each).lower() or "." for each in (one, other)}
    return len(extensions) == 1 or any(extensions <= each for each in _FORMATS)
