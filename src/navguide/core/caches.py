"""Where derived data lives. All of it may be deleted at any time."""

import os
import sys
from zlib import crc32


def cache_path(*names: str) -> str:
    base = os.environ.get("XDG_CACHE_HOME", "")
    if not os.path.isabs(base):
        usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}
        base = os.path.expanduser(usual.get(sys.platform, "~/.cache"))
    return os.path.join(base, "navguide", *names)


def sealed(data: bytes) -> bytes:
    """The data behind its checksum, so that damage to a cache is seen and not believed."""
    return crc32(data).to_bytes(4) + data


def unsealed(record: bytes) -> bytes | None:
    return record[4:] if record[:4] == crc32(record[4:]).to_bytes(4) else None
