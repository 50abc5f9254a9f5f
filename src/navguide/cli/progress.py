"""Progress on a terminal, for work that has gone on long enough to wonder about."""

import sys
import time

from navguide.cli.console import Console
from navguide.cli.streams import write_text
from navguide.search.tracking import IndexOptions


def index_options(console: Console) -> IndexOptions:
    if console.level == "quiet" or not (sys.stderr and sys.stderr.isatty()):
        return IndexOptions(parallel=True, warn=console.warn)
    due = time.monotonic() + 0.5

    def show(done: int, total: int) -> None:
        nonlocal due
        if done == total:
            write_text(sys.stderr, "\r\x1b[K")
        elif time.monotonic() >= due:
            due = time.monotonic() + 0.1
            write_text(sys.stderr, f"\rreading {done:,} of {total:,} files")

    return IndexOptions(show, parallel=True, warn=console.warn)
