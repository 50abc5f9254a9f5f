"""Changes to users' files, as values: computed first, then shown or carried out."""

import difflib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from navguide.core import disk
from navguide.core.diagnostics import Diagnostic
from navguide.core.errors import NavguideError, reason
from navguide.core.writes import write_atomically


@dataclass(frozen=True, slots=True)
class Change:
    """A file's content before and after; None where there is no file."""

    path: str
    before: bytes | None
    after: bytes | None
    mode: int | None = None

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


def current_content(path: str, most_bytes: int = disk.MAX_FILE_BYTES) -> bytes | None:
    try:
        data = disk.content(path, most_bytes)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise NavguideError(f"cannot read '{path}': {reason(error)}") from None
    if len(data) > most_bytes:
        raise NavguideError(f"cannot read '{path}': it is larger than {most_bytes >> 20} MiB")
    return data


def effective(changes: Iterable[Change]) -> list[Change]:
    """Those that change something, and one for a file that links give several names."""
    by_file: dict[str, Change] = {}
    for change in changes:
        by_file.setdefault(os.path.realpath(change.path), change)
    return [change for change in by_file.values() if change.before != change.after]


def carry_out(changes: list[Change]) -> None:
    """Nothing is written if any of the files has changed since it was read."""
    for change in changes:
        if current_content(change.path, 1 << 30) != change.before:
            raise NavguideError(f"'{change.path}' changed meanwhile, and was left as it is")
    for change in changes:
        directory = os.path.dirname(change.path) or os.curdir
        if change.after is None and not os.path.islink(change.path):
            with suppress(FileNotFoundError):
                os.unlink(change.path)
        else:
            os.makedirs(directory, exist_ok=True)
            # A power cut can cost a new file only what a second run makes again.
            durable = change.before is not None or change.mode is not None
            write_atomically(change.path, change.after or b"", mode=change.mode, durable=durable)


def _lines(data: bytes | None) -> list[str]:
    return re.findall(r".*\n|.+", (data or b"").decode(errors="replace"))
