"""The one way in which we write a file: whole, or not at all."""

import os
import shutil
import stat
import sys
from collections.abc import Callable
from contextlib import suppress

from navguide.core.errors import NavguideError, reason
from navguide.core.paths import SCRATCH_PREFIX, is_in_git_directory, is_scratch, within


def write_atomically(
    path: str,
    data: bytes,
    *,
    root: str,
    mode: int | None = None,
    durable: bool = True,
    last_check: Callable[[], None] = lambda: None,
) -> None:
    """Replace a file's content. It keeps its owner, its links and, unless one is given, its mode.

    The file must lie inside the directory `root`, after all links are followed. A file that can
    be made again need not be `durable`, that is, survive a power cut. `last_check` runs just before
    the file is replaced, and may raise to prevent that.
    """
    real = confined_path(root, path)
    scratch = os.path.join(os.path.dirname(real), f"{SCRATCH_PREFIX}{os.urandom(6).hex()}.tmp")
    try:
        present = require_writable(path)
        with open(scratch, "xb") as file:
            can_rename = present is None or _take_identity(scratch, real, present)
            if mode is not None:
                os.chmod(scratch, mode)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        last_check()
        if not (can_rename and _renamed(scratch, real)):
            _overwrite(real, data, scratch)
    except OSError as error:
        raise NavguideError(f"cannot write '{path}': {reason(error)}") from None
    finally:
        with suppress(OSError):
            os.unlink(scratch)


def confined_path(root: str, path: str) -> str:
    """Follow every link in `path`, and refuse a result that lies outside the directory `root`.

    A clone can hold a link to any file of the user's. Git's own directory counts as outside,
    because git runs the programs that its settings and hooks name.
    """
    real = os.path.realpath(path)
    inside = within(os.path.realpath(root), real)
    if inside is None:
        raise NavguideError(f"'{path}' leads to '{real}', which is outside '{root}'")
    if is_in_git_directory(inside):
        raise NavguideError(f"'{path}' leads to '{real}', which is one of git's own files")
    return real


def require_writable(path: str) -> os.stat_result | None:
    """The status of the file at a path, if there is one. A rename would ignore its mode."""
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise NavguideError(f"cannot write '{path}': not a regular file")
    if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise NavguideError(f"cannot write '{path}': it is read-only")
    return status


def remove_scratch_files(directory: str) -> None:
    """Remove what a killed writer left. The caller holds the directory's lock."""
    for name in filter(is_scratch, os.listdir(directory)):
        with suppress(OSError):
            os.unlink(os.path.join(directory, name))


def _take_identity(scratch: str, real: str, present: os.stat_result) -> bool:
    """Give the scratch file the old one's owner and rights. False if it cannot stand in for it."""
    can_stand_in = present.st_nlink == 1
    if sys.platform != "win32":
        try:
            os.chown(scratch, present.st_uid, present.st_gid)
        except OSError:
            can_stand_in = False
    shutil.copystat(real, scratch)
    os.utime(scratch)
    return can_stand_in


def _renamed(scratch: str, real: str) -> bool:
    """False on Windows if another program has the file open."""
    try:
        os.replace(scratch, real)
    except PermissionError:
        if sys.platform != "win32":
            raise
        return False
    return True


def _overwrite(real: str, data: bytes, scratch: str) -> None:
    """Write in place, which keeps hard links and another user's ownership.

    This is not atomic, so a whole copy stays beside the file until it is done.
    """
    backup = f"{real}.navguide-new"
    with open(real, "r+b") as file:
        os.replace(scratch, backup)
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())
    os.unlink(backup)
