"""Changes to users' files, as values: computed first, then shown or carried out."""

import difflib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass

from navguide.core import disk
from navguide.core.diagnostics import Diagnostic
from navguide.core.errors import NavguideError, reason
from navguide.core.locks import locked, project_locked
from navguide.core.paths import within
from navguide.core.writes import (
    confined_path,
    remove_scratch_files,
    require_writable,
    write_atomically,
)

_MAX_BYTES = 1 << 30


@dataclass(frozen=True, slots=True)
class Change:
    """A file's content before and after; None where there is no file."""

    path: str
    before: bytes | None
    after: bytes | None
    mode: int | None = None
    needs_force: bool = False
    """Whether it would lose text that we did not write."""
    _: KW_ONLY
    root: str
    """The directory that the file must lie in. A link that leads out of it is refused."""

    @property
    def verb(self) -> str:
        return "created" if self.before is None else "removed" if self.after is None else "updated"

    def diff(self, name: str) -> str:
        old = "/dev/null" if self.before is None else f"a/{name}"
        new = "/dev/null" if self.after is None else f"b/{name}"
        lines = difflib.unified_diff(_lines(self.before), _lines(self.after), old, new)
        unended = "\n\\ No newline at end of file\n"
        return "".join(line if line.endswith("\n") else line + unended for line in lines)


@dataclass(frozen=True, slots=True)
class WouldChange(Diagnostic):
    """Under `--check`: without that flag, the command would change this file."""

    code = "would-change"
    verb: str

    @property
    def message(self) -> str:
        return f"this file would be {self.verb}"


@dataclass(frozen=True, slots=True)
class NotOurs(Diagnostic):
    """The command would replace a file that navguide did not write, or somebody's edit to one."""

    code = "not-ours"

    @property
    def message(self) -> str:
        return "this has text that navguide did not write, which only --force replaces"


def current_content(path: str, max_bytes: int = disk.MAX_FILE_BYTES) -> bytes | None:
    try:
        data = disk.content(path, max_bytes)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise NavguideError(f"cannot read '{path}': {reason(error)}") from None
    if len(data) > max_bytes:
        raise NavguideError(f"cannot read '{path}': it is larger than {max_bytes >> 20} MiB")
    return data


def effective(changes: Iterable[Change]) -> list[Change]:
    """The changes that alter a file. If links give a file several names, the first change counts.

    A change that leaves its root is refused here, so that not even its diff is shown.
    """
    by_file: dict[str, Change] = {}
    for change in changes:
        by_file.setdefault(os.path.realpath(change.path), change)
    pending = [change for change in by_file.values() if change.before != change.after]
    for change in pending:
        confined_path(change.root, change.path)
    return pending


def apply_changes(changes: list[Change], *, durable: bool = False) -> None:
    """Write the changes, stopping at a file that is no longer as it was read.

    The caller holds `project_locked` from before it reads, so other commands wait their turn.
    Unless `durable`, a power cut can cost a new file what a second run makes again.
    """
    for change in changes:  # Most failures can be seen before anything is written.
        confined_path(change.root, change.path)
        _require_unchanged(change)
        require_writable(change.path)
    swept = set()
    for change in changes:
        directory = os.path.dirname(confined_path(change.root, change.path))
        os.makedirs(directory, exist_ok=True)
        with locked(directory):
            if directory not in swept:
                swept.add(directory)
                remove_scratch_files(directory)
            _apply(change, durable)


def write_new(path: str, data: bytes, *, force: bool) -> None:
    """Write a file that the user named as the output."""
    with project_locked(path):
        if not force and os.path.lexists(path):
            raise NavguideError(f"'{path}' already exists; --force replaces it")
        if not os.path.isdir(os.path.dirname(path) or os.curdir):
            raise NavguideError(f"cannot write '{path}': no such file or directory")
        before = require_writable(path) and current_content(path, _MAX_BYTES)
        apply_changes([Change(path, before, data, root=root_for_output(path))], durable=True)


def root_for_output(path: str, *, is_directory: bool = False) -> str:
    """The root for a file or directory that the user named as an output.

    Inside the current project, the root is the project, because a link there may have come with
    the clone. The user may also name a place elsewhere. The root is then the project around it.
    """
    parents = disk.Disk().parents_in_repository
    project = parents(os.getcwd())[-1]
    if within(project, os.path.abspath(path)) is not None:
        return project
    return parents(os.path.realpath(path if is_directory else os.path.dirname(path)))[-1]


def has_conflict_markers(text: str) -> bool:
    """Such a file may be generated again, because git holds both sides of the conflict."""
    return bool(re.search(r"(?m)^<{7} ", text))


def _apply(change: Change, durable: bool) -> None:
    if change.after is None and not os.path.islink(change.path):
        _require_unchanged(change)
        with suppress(FileNotFoundError):
            os.unlink(change.path)
        return
    write_atomically(
        change.path,
        change.after or b"",
        root=change.root,
        mode=change.mode,
        durable=durable or change.before is not None or change.mode is not None,
        last_check=lambda: _require_unchanged(change),
    )


def _require_unchanged(change: Change) -> None:
    if current_content(change.path, _MAX_BYTES) != change.before:
        raise NavguideError(f"'{change.path}' changed meanwhile, and was left as it is")


def _lines(data: bytes | None) -> list[str]:
    return re.findall(r".*\n|.+", (data or b"").decode(errors="replace"))
