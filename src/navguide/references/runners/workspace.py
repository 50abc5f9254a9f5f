"""What every workspace tool answers: which members a command selects, and what a file declares."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple

from navguide.core.errors import UsageError
from navguide.core.paths import ancestors, below, parent_of, resolved
from navguide.references.runners.declarations import TaskFiles
from navguide.references.syntax import Word
from navguide.repo.globs import compile_globs
from navguide.repo.names import NameIndex

PACKAGE = "package"


class Selector(NamedTuple):
    """One name that an option selects, as `core` in `cargo test -p core`."""

    noun: str
    """`PACKAGE`, or a part of a package, such as "feature"."""
    name: Word


class WorkspaceTool(ABC):
    """A program that works on several packages of one repository."""

    program: str
    manifest_names: tuple[str, ...]

    @abstractmethod
    def selectors(self, arguments: list[Word]) -> Iterator[Selector]:
        """The names that the words after the program's name select."""

    @abstractmethod
    def declared(self, noun: str, path: str, files: TaskFiles) -> dict[str, str]:
        """The names that a file declares, each with a text that a renaming leaves the same.

        Raises UnreadableError for a malformed manifest.
        """

    def declaring_files(self, selector: Selector, names: NameIndex) -> list[str]:
        """The files that may declare the selected name."""
        return [path for name in self.manifest_names for path in names.named(name)]

    def normalized(self, name: str) -> str:
        """The spelling under which `declared` lists a name."""
        return name


def is_in_workspace(manifest: str, member_globs: Callable[[str], list[str] | None]) -> bool:
    """False if workspaces lie above a package, and none of them lists the package.

    `member_globs` gives None for a directory that is no workspace. A glob with `!` excludes.
    """
    directory = parent_of(manifest)
    if not directory or member_globs(directory) is not None:
        return True
    roots = ((root, member_globs(root)) for root in ("", *ancestors(directory)))
    listed = [_lists(globs, below(root, directory) or "") for root, globs in roots if globs]
    return any(listed) or not listed


def _lists(globs: list[str], directory: str) -> bool:
    def matches(glob: str) -> bool:
        plain = resolved("", glob) or glob
        try:
            return bool(compile_globs(plain, plain.removesuffix("/**")).match(directory))
        except UsageError:  # The glob has too many choices to list, so it may match.
            return True

    excluded = any(matches(glob[1:]) for glob in globs if glob.startswith("!"))
    return not excluded and any(matches(glob) for glob in globs if not glob.startswith("!"))
