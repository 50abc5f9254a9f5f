"""Which source files hold a word, now or in a commit."""

import os
import string
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache

from navguide.code.roles import is_program, role_of
from navguide.core import memo
from navguide.core.paths import below, join
from navguide.core.text import normalized
from navguide.documents.markdown import is_markdown
from navguide.repo.history.diffs import INDEX, WORKING_TREE
from navguide.repo.repository import Repository

_WORD_BYTES = (string.ascii_letters + string.digits + "_").encode()
_SPLITTING = bytes(byte if byte in _WORD_BYTES else 32 for byte in range(256))
_MAX_BYTES = 2 * 1024 * 1024
_MAX_HOLDERS = 50
_MAX_DATA_BYTES = 128 * 1024
"""A larger file of data is recorded or generated, and defines nothing."""
_NOT_CODE = (
    *(".txt", ".rst", ".adoc", ".snap", ".log", ".csv", ".map"),
    *(".lock", "-lock.json", "-lock.yaml"),
    *(".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".pdf", ".zip", ".woff", ".woff2"),
)


@lru_cache(maxsize=1 << 17)
def is_source(path: str) -> bool:
    """Settings and scripts count: a variable or a key may live only there."""
    return not (is_markdown(path) or path.lower().endswith(_NOT_CODE))


class _Index:
    """Files by word. A file is known by its content, so that commits share most of the work."""

    def __init__(self) -> None:
        self._keys: defaultdict[bytes, list[str]] = defaultdict(list)
        self.added: set[str] = set()

    def add(self, key: str, path: str, content: bytes | None) -> None:
        self.added.add(key)
        limit = _MAX_BYTES if is_program(path) else _MAX_DATA_BYTES
        if content and len(content) <= limit and b"\0" not in content[:1000]:
            for word in set(content.translate(_SPLITTING).split()):
                self._keys[word].append(key)

    def holding(self, words: str) -> set[str]:
        first, *rest = (self._keys.get(each, ()) for each in words.encode().split())
        return set(first).intersection(*rest)


def save_what_was_learnt(repository: Repository) -> None:
    if words := repository.already_derived(SourceWords):
        words.save()


class SourceWords:
    """A commit never changes, so what was learnt of one is kept. A state of None is now."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._history = repository.history
        self._prefix = repository.resolver.prefix
        self._blobs = _Index()
        self._known: dict[str, dict[str, list[str]]] = {}
        self._unsaved: set[str] = set()
        self._files_in = lru_cache(maxsize=8)(self._read_commit)
        self.text = lru_cache(maxsize=256)(self._text)

    def _text(self, state: str | None, path: str) -> str:
        if state is None:
            return self._repository.text(path)
        content = self._history.read(state, join(self._prefix, path))
        return normalized((content or b"").decode(errors="replace"))

    def holders(self, word: str, state: str | None = None) -> Iterator[str]:
        """The project's own source first. `word` may be several, with spaces between."""
        head = self._history.head
        if state is not None:
            commit = head if state in (INDEX, WORKING_TREE) else state
            yield from self._in_commit(commit, word) if commit else ()
            return
        # One file that held the word last time saves reading them all after each commit.
        witnesses = self._learnt(self._repository.files.source.system_path())
        yield from witnesses.get(word, ())
        committed = self._in_commit(head, word) if head else []
        found = [*committed, *sorted(self._uncommitted.holding(word))]
        if found and found[:3] != witnesses.get(word):
            witnesses[word] = found[:3]
            self._unsaved.add(self._repository.files.source.system_path())
        yield from found

    def is_common(self, word: str) -> bool:
        """Whether more files hold it than are listed."""
        head = self._history.head
        return bool(head and len(self._in_commit(head, word)) >= _MAX_HOLDERS)

    def save(self) -> None:
        while self._unsaved:
            memo.save(self._known[key := self._unsaved.pop()], "words", key, self._prefix)

    def _learnt(self, key: str) -> dict[str, list[str]]:
        if key not in self._known:
            self._known[key] = memo.load("words", key, self._prefix) or {}
        return self._known[key]

    def _in_commit(self, commit: str, word: str) -> list[str]:
        known = self._learnt(commit)
        if word not in known:
            files = self._files_in(commit)
            found = sorted(path for id in self._blobs.holding(word) for path in files.get(id, ()))
            found.sort(
                key=lambda path: (word not in os.path.basename(path), role_of(path) != "source")
            )
            known[word] = found[:_MAX_HOLDERS]
            self._unsaved.add(commit)
        return known[word]

    def _read_commit(self, commit: str) -> dict[str, list[str]]:
        """The paths of each blob."""
        files = defaultdict(list)
        for whole, id in self._history.blobs(commit).items():
            if (path := below(self._prefix, whole)) and is_source(path):
                files[id].append(path)
                if id not in self._blobs.added:
                    self._blobs.add(id, path, self._history.blob(id))
        return files

    @cached_property
    def _uncommitted(self) -> _Index:
        history, changed = self._history, self._history.uncommitted
        index = _Index()
        for entry in self._repository.entries:
            path = join(self._prefix, entry.path)
            is_new = path in changed or not history.held(path, len(history))
            if is_new and entry.kind == "file" and is_source(path):
                with suppress(OSError):
                    index.add(entry.path, path, self._repository.read(entry.path))
        return index
