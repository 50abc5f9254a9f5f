"""A repository as git holds it: in the index, or in a commit."""

import errno
import os
from collections.abc import Iterator

from navguide.core import disk
from navguide.repo.git import GitError, fields, git, git_line
from navguide.repo.snapshot import Destination, Kind, MemorySnapshot

_KINDS: dict[str, Kind] = {"120000": "link", "160000": "submodule"}


class GitSnapshot(MemorySnapshot):
    """The whole repository around a directory: what is staged, or what `revision` holds."""

    holds_empty_directories = False

    def __init__(self, directory: str | os.PathLike[str], revision: str | None = None) -> None:
        super().__init__()
        self.root = repository_top(os.fspath(directory))
        self._objects: dict[str, str] = {}
        links = []
        entries = _staged(self.root) if revision is None else _committed(self.root, revision)
        for mode, name, path in entries:
            kind = _KINDS.get(mode, "file")
            self._add(path, kind)
            self._objects[path] = name
            if kind == "link":
                links.append(path)
        self._links = dict(zip(links, map(os.fsdecode, self._contents(links)), strict=True))

    def read(self, path: str) -> bytes:
        if self.kind(path) != "file":
            raise OSError(errno.EINVAL, "Not a regular file", path)
        name = self._objects[path]
        if not name.strip("0"):
            raise OSError(errno.EINVAL, "It has a merge conflict", path)
        if int(git(self.root, "cat-file", "-s", name)) > disk.MAX_FILE_BYTES:
            return bytes(disk.MAX_FILE_BYTES + 1)
        return git(self.root, "cat-file", "blob", name)

    def _outside_root(self, path: str) -> Destination | None:
        found = disk.destination(os.path.join(self.root, path))
        return Destination(None, found[1]) if found else None

    def _contents(self, paths: list[str]) -> Iterator[bytes]:
        request = "".join(f"{self._objects[path]}\n" for path in paths).encode()
        output = git(self.root, "cat-file", "--batch", stdin=request) if paths else b""
        position = 0
        for _ in paths:
            start = output.index(b"\n", position) + 1
            size = int(output[position:start].split()[-1])
            yield output[start : start + size]
            position = start + size + 1


def repository_top(directory: str) -> str:
    if not os.path.isdir(directory):
        raise GitError(f"'{directory}' is not a directory")
    return os.path.realpath(git_line(directory, "rev-parse", "--show-toplevel"))


def _staged(top: str) -> Iterator[tuple[str, str, str]]:
    """Against the empty tree, unlike `ls-files`, a file that is only meant to be added is not."""
    empty_tree = git_line(top, "hash-object", "-t", "tree", "--stdin")
    options = ["--cached", "--ita-invisible-in-index", "--ignore-submodules=none", "--no-renames"]
    output = git(top, "diff-index", "-z", *options, empty_tree, variables=_hook_index(top))
    records = fields(output)
    for header, path in zip(records[::2], records[1::2], strict=True):
        _, mode, _, name, _ = header.split()
        yield mode, name, path


def _hook_index(top: str) -> dict[str, str]:
    """Under `commit -a` and `commit PATH`, a hook is told of a temporary index."""
    index = os.environ.get("GIT_INDEX_FILE")
    if index and disk.Disk().parents_in_repository(os.path.realpath(os.curdir))[-1] == top:
        return {"GIT_INDEX_FILE": index}
    return {}


def _committed(top: str, revision: str) -> Iterator[tuple[str, str, str]]:
    try:
        tree = git_line(top, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}")
    except GitError:
        raise GitError(f"git knows no commit '{revision}'") from None
    for record in fields(git(top, "ls-tree", "-rz", tree)):
        header, _, path = record.partition("\t")
        mode, _, name = header.split()
        yield mode, name, path
