"""The baseline: every text file below the working directory, whole, in one FTS5 table."""

import sqlite3
import sys
from pathlib import Path


def load(root, store=":memory:"):
    database = sqlite3.connect(store)
    database.execute("CREATE VIRTUAL TABLE files USING fts5(path UNINDEXED, body)")
    for path in filter(Path.is_file, sorted(root.rglob("*"))):
        data = path.read_bytes()
        if b"\0" not in data[:8192] and len(data) <= 1024 * 1024:
            row = (path.relative_to(root).as_posix(), data.decode(errors="replace"))
            database.execute("INSERT INTO files VALUES (?, ?)", row)
    database.commit()
    return database


if __name__ == "__main__":
    Path(sys.argv[1]).unlink(missing_ok=True)
    load(Path(), sys.argv[1])
