"""The standard streams. A reader that has gone away is no error."""

from __future__ import annotations

import errno
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO


def text_of(words: list[str]) -> str:
    """The words of a command line as one text. A lone "-" stands for standard input."""
    from navguide.core.text import decode_leniently  # Too slow an import for the hooks.

    return decode_leniently(sys.stdin.buffer.read()) if words == ["-"] else " ".join(words)


def write_text(stream: TextIO | None, text: str) -> None:
    """For people: in the terminal's encoding, with escapes for what that lacks."""
    if stream:
        write_bytes(stream, text.encode(stream.encoding, "backslashreplace"))


def write_bytes(stream: TextIO | None, data: bytes) -> None:
    if not stream:
        return
    try:
        stream.buffer.write(data)
        stream.buffer.flush()
    except OSError as error:
        # Otherwise the interpreter would try again, and complain, as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # Windows reports a closed pipe as an invalid argument.
        if stream is sys.stdout and error.errno not in (errno.EPIPE, errno.EINVAL):
            raise OSError(error.errno, error.strerror, "standard output") from None
