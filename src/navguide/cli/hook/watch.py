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


def record_of(
    disk_reads: disk.Disk, began: int, mentions: dict[str, Any], *, is_clean: bool
) -> Record:
    """`mentions` has, by system path, the references that would surely be stale if it moved."""
    directories, others, known = {}, {}, {}
    for (question, path), answer in disk_reads.answers.items():
        if isinstance(answer, dict) and question == "listing":
            status = _status(path)
            is_settled = status and status.st_ctime_ns < began and stamp_of(status)
            directories[os.path.normpath(path)] = is_settled or UNSURE, "/".join(answer)
        elif question != "git_state":
            others[question, path] = answer
    for path, places in mentions.items():
        if status := _status(path):
            known[path] = _identity(status), places
    return {"directories": directories, "others": others, "mentions": known, "is_clean": is_clean}


def changes_since(record: Record) -> tuple[list[str], list[str]] | None:
    """The paths that went and came. None if anything else has changed that could matter."""
    if not disk.unchanged(record["others"]):
        return None
    went: list[str] = []
    came: list[str] = []
    for path, (stamp, names) in record["directories"].items():
        try:
            if stamp == UNSURE or disk.stamp(path) != stamp:
                then, now = set(names.split("/")) - {""}, disk.listing(path)
                went += (os.path.join(path, name) for name in then - now.keys())
                for name in now.keys() - then - {"__pycache__"}:
                    if now[name] != "file" or name.lower().endswith(_MAY_BE_READ):
                        return None
                    came.append(os.path.join(path, name))
        except OSError:
            return None
    # A new file may mend a fault, which is then news again if it returns.
    return None if len(came) > len(went) and not record["is_clean"] else (went, came)


def renames(record: Record, went: list[str], came: list[str]) -> list[tuple[Any, str]] | None:
    """Each mention of a file that went, with the same file's new path. None if any is in doubt."""
    arrivals = {_identity(status): path for path in came if (status := _status(path))}
    found = []
    for path in went:
        identity, places = record["mentions"].get(path, (None, None))
        if not places or identity not in arrivals:
            return None
        found += [(place, arrivals[identity]) for place in places]
    return found


def _identity(status: os.stat_result) -> tuple[int, int, int]:
    """A rename keeps all three. A new file that reuses the inode does not."""
    return status.st_ino, status.st_mtime_ns, status.st_size


def _status(path: str) -> os.stat_result | None:
    try:
        return os.lstat(path)
    except OSError:
        return None
