"""Where derived data lives. All of it may be deleted at any time."""

import os
import sys


def cache_path(*names: str) -> str:
    base = os.environ.get("XDG_CACHE_HOME", "")
    if not os.path.isabs(base):
        usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}
        base = os.path.expanduser(usual.get(sys.platform, "~/.cache"))
    return os.path.join(base, "navguide", *names)
