"""Which file of the repository a report is about, for the services that link to it."""

import os

from navguide.core.paths import within


def repository_path(file: str, top: str) -> str | None:
    """The path from `top`. None for a URL, a pattern, a directory or a file elsewhere."""
    if "://" in file or "**" in file.split("/") or os.path.isdir(file):
        return None
    directory, name = os.path.split(os.path.abspath(file))
    return within(top, os.path.join(os.path.realpath(directory), name))
