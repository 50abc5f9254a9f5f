"""The one way in which we write a file: whole, or not at all."""

import os
import stat
from contextlib import suppress

from navguide.core.errors import NavguideError, reason


def write_atomically(
    path: str, data: bytes, *, mode: int | None = None, durable: bool = True
) -> None:
    """Replace a file's content. It keeps its mode unless one is given, and a link stays a link.

    What can be made again need not be `durable`, that is, survive a power cut.
    """
    real = os.path.realpath(path)
    scratch = os.path.join(os.path.dirname(real), f".navguide-{os.urandom(6).hex()}.tmp")
    try:
        with suppress(FileNotFoundError):
            present = os.stat(path).st_mode
            if not stat.S_ISREG(present):
                raise NavguideError(f"cannot write '{path}': not a regular file")
            mode = stat.S_IMODE(present) if mode is None else mode
        with open(scratch, "xb") as file:
            if mode is not None:
                os.chmod(scratch, mode)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(scratch, real)
    except OSError as error:
        raise NavguideError(f"cannot write '{path}': {reason(error)}") from None
    finally:
        with suppress(OSError):
            os.unlink(scratch)


def write_new(path: str, data: bytes, *, force: bool) -> None:
    if not force and os.path.lexists(path):
        raise NavguideError(f"'{path}' already exists; --force replaces it")
    write_atomically(path, data)


def remove_scratch_files(directory: str) -> None:
    """What a killed writer left. Only for a directory whose writers all hold one lock."""
    for name in os.listdir(directory):
        if name.startswith(".navguide-") and name.endswith(".tmp"):
            os.unlink(os.path.join(directory, name))
