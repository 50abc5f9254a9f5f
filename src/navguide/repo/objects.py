"""Reads git's objects through one process."""

import os
from collections.abc import Iterator, Mapping

from navguide.core.disk import MAX_FILE_BYTES
from navguide.repo.git import Git, GitError

_BATCH = 50
"""The requests for so many objects fit into a pipe on every system."""


class ObjectReader:
    def __init__(self, git: Git, variables: Mapping[str, str] = {}) -> None:
        self._pipe = git.pipe("cat-file", "--batch", variables=variables)

    def read(self, name: str) -> bytes | None:
        """None if the clone lacks it. Like a file, it is cut off one byte past the limit."""
        if "\n" in name:
            return None
        try:
            self._pipe.send(os.fsencode(f"{name}\n"))
        except GitError:
            self._pipe.stop()
            return None
        return self._answer()

    def read_many(self, ids: list[str]) -> Iterator[bytes | None]:
        """Like `read`, but it does not wait for each answer before it asks for the next object."""
        done = 0
        while done < len(ids):
            batch = ids[done : done + _BATCH]
            self._pipe.send("".join(f"{id}\n" for id in batch).encode())
            answers: list[bytes | None] = []
            while len(answers) < len(batch) and self._pipe.is_running:
                answers.append(self._answer())
            done += len(answers)
            yield from answers

    def _answer(self) -> bytes | None:
        try:
            size = self._pipe.read_line().split()[-1]
            if not size.isdigit():
                return None
            if int(size) <= MAX_FILE_BYTES:
                return self._pipe.read(int(size) + 1)[:-1]
            data = self._pipe.read(MAX_FILE_BYTES + 1)
        except GitError:  # In a partial clone, git may stop at an object that it lacks.
            data = None
        self._pipe.stop()
        return data
