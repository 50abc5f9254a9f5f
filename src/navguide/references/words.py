"""Which source files hold a word, now or in a commit."""

import os
import string
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property, lru_cache

from navguide.code.roles import role_of
from navguide.core import memo
from navguide.core.paths import below, join
from navguide.core.text import normalized
from navguide.markdown import is_markdown
from navguide.repo.history.diffs import INDEX, WORKING_TREE
from navguide.repo.repository import Repository

_WORD_BYTES = (string.ascii_letters + string.digits + "_").encode()
_SPLITTING = bytes(byte if byte in _WORD_BYTES else 32 for byte in range(256))
_MAX_BYTES = 2 * 1024 * 1024
_MAX_HOLDERS = 50
_NOT_CODE = (
    *(
        ".txt",
        ".rst",
        ".adoc",
        ".lock",
        "-lock.json",
        "-lock.yaml",
        ".snap",
        ".log",
        ".csv",
        ".map",
    ),
    *(".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".pdf", ".zip", ".woff", ".woff2"),
)


@lru_cache(maxsize=1 << 17)
def is_source(path: str) -> bool:
    """Settings and scripts count: a variable or a key may live only there."""
    return not (is_markdown(path) or path.lower().endswith(_NOT_CODE))


def _words(content: bytes | None) -> bytes:
    """Each word once, between spaces: far smaller than a set, and as quick to search."""
    if not content or len(content) > _MAX_BYTES or b"\0" in content[:1000]:
        return b""
    return b" ".join([b"", *set(content.translate(_SPLITTING).split()), b""])


def _holding(word: str, files: Iterable[tuple[str, bytes]]) -> list[str]:
    first, *rest = (f" {each} ".encode() for each in word.split())
    return [path for path, words in files if first in words and all(each in words for each in rest)]


class SourceWords:
    """A commit never changes, so what was learnt of one is kept. A state of None is now."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._history = repository.history
        self._prefix = repository.resolver.prefix
        self._words_of_blob = cache(lambda id: _words(self._history.blob(id)))
        self._known: dict[str, dict[str, list[str]]] = {}
        self._unsaved: set[str] = set()
        self._files_in = lru_cache(maxsize=4)(self._read_commit)
        self.text = lru_cache(maxsize=256)(self._text)

    def _text(self, state: str | None, path: str) -> str:
        content = None
        if state is not None:
            content = self._history.read(state, join(self._prefix, path))
        else:
            with suppress(OSError):
                content = self._repository.read(path)
        return normalized((content or b"").decode(errors="replace"))

    def holders(self, word: str, state: str | None = None) -> Iterator[str]:
        """The project's own source first. With spaces in `word`, the files that hold all of them."""
        head = self._history.head
        if state is not None:
            commit = head if state in (INDEX, WORKING_TREE) else state
            yield from self._in_commit(commit, word) if commit else ()
            return
        # One file that held the word last time saves reading them all after each commit.
        witnesses = self._learnt(self._repository.files.source.system_path())
        yield from witnesses.get(word, ())
        committed = self._in_commit(head, word) if head else []
        found = [*committed, *_holding(word, self._uncommitted.items())]
        if found:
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
            found = _holding(word, self._files_in(commit))
            found.sort(
                key=lambda path: (word not in os.path.basename(path), role_of(path) != "source")
            )
            known[word] = found[:_MAX_HOLDERS]
            self._unsaved.add(commit)
        return known[word]

    def _read_commit(self, commit: str) -> list[tuple[str, bytes]]:
        inside = (
            (below(self._prefix, path), id) for path, id in self._history.blobs(commit).items()
        )
        return [(path, self._words_of_blob(id)) for path, id in inside if path and is_source(path)]

    @cached_property
    def _uncommitted(self) -> dict[str, bytes]:
        history, changed = self._history, self._history.uncommitted
        found = {}
        for entry in self._repository.entries:
            path = join(self._prefix, entry.path)
            if (
                entry.kind == "file"
                and is_source(path)
                and (path in changed or not history.held(path, len(history)))
            ):
                with suppress(OSError):
                    found[entry.path] = _words(self._repository.read(entry.path))
        return found
