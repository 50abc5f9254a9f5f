"""Reads git's objects through one process."""

import os
from collections.abc import Mapping

from navguide.core.disk import MAX_FILE_BYTES
from navguide.repo.git import Git, GitError


class ObjectReader:
    def __init__(self, git: Git, variables: Mapping[str, str] = {}) -> None:
        self._pipe = git.pipe("cat-file", "--batch", variables=variables)

    def read(self, name: str) -> bytes | None:
        """None if the clone lacks it. Like a file, it is cut off one byte past the limit."""
        if "\n" in name:
            return None
        try:
            self._pipe.send(os.fsencode(f"{name}\n"))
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
