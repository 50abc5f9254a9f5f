"""What the last check for errors rested on, in a form that takes a millisecond to look over.

An edit to a source file, or a new one, cannot make an error. Only a document, a file that was read
for it, or a path that goes can.
"""

from __future__ import annotations

import os

from navguide.core import disk
from navguide.core.stamps import UNSURE, stamp_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Record = dict[str, Any]

_MAY_BE_READ = (
    ".md",
    ".mdx",
    ".mdc",
    ".markdown",
    ".txt",
    ".rst",
    ".adoc",
    ".toml",
    "rules",
    "readme",
)


def record_of(disk_reads: disk.Disk, began: int, *, is_clean: bool) -> Record:
    """What a check read. `began` is when the check started, in nanoseconds."""
    directories, others = {}, {}
    for (question, path), answer in disk_reads.answers.items():
        if isinstance(answer, dict) and question == "listing":
            directories[os.path.normpath(path)] = _settled_stamp(path, began), "/".join(answer)
        elif question != "git_state":
            others[question, path] = answer
    return {"directories": directories, "others": others, "is_clean": is_clean}


def still_holds(record: Record) -> bool:
    """True if nothing has changed on disk that could make or mend an error."""
    if not disk.unchanged(record["others"]):
        return False
    try:
        return all(
            _keeps_its_names(path, set(names.split("/")) - {""}, is_clean=record["is_clean"])
            for path, (stamp, names) in record["directories"].items()
            if stamp == UNSURE or disk.stamp(path) != stamp
        )
    except OSError:
        return False


def _keeps_its_names(directory: str, names: set[str], *, is_clean: bool) -> bool:
    """True if the directory lost nothing, and gained only files that no check reads."""
    listing = disk.listing(directory)
    gained = listing.keys() - names - {"__pycache__"}
    # A new file may mend a fault. That fault must be reported again if it returns.
    if not names <= listing.keys() or (gained and not is_clean):
        return False
    return all(
        listing[name] == "file" and not name.lower().endswith(_MAY_BE_READ) for name in gained
    )


def _settled_stamp(directory: str, began: int) -> str:
    """The directory's stamp, or UNSURE if it changed while the check ran."""
    try:
        status = os.lstat(directory)
    except OSError:
        return UNSURE
    return stamp_of(status) if status.st_ctime_ns < began else UNSURE
