"""The one lock between processes. The system frees it when its holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def locked(path: str) -> Iterator[None]:
    from filelock import FileLock

    with FileLock(path):
        yield
