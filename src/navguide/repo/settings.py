"""The optional `.navguide.toml`, which sets the guide, root and excludes for every front end."""

import os
from dataclasses import dataclass

from navguide.core import disk
from navguide.core.errors import UsageError, reason
from navguide.core.paths import within

SETTINGS_NAME = ".navguide.toml"
VERSION = 1


@dataclass(frozen=True, slots=True)
class Settings:
    """Paths are absolute."""

    directory: str | None = None
    guide: str | None = None
    root: str | None = None
    exclude: tuple[str, ...] = ()


def find_settings(start: str, disk_reads: disk.Disk) -> Settings:
    """The nearest settings from a directory up to the top of its repository."""
    for directory in disk_reads.parents_in_repository(start):
        path = os.path.join(directory, SETTINGS_NAME)
        if disk_reads.ask(disk.exists, path):
            try:
                return _parse(disk_reads.ask(disk.content, path), directory, disk_reads)
            except OSError as error:
                raise UsageError(f"cannot read '{path}': {reason(error)}") from None
            except (ValueError, RecursionError) as error:
                raise UsageError(f"{path}: {error}") from None
    return Settings()


def _parse(data: bytes, directory: str, disk_reads: disk.Disk) -> Settings:
    import tomllib

    table = tomllib.loads(data.decode("utf-8-sig"))
    version = table.pop("version", VERSION)
    if version != VERSION or isinstance(version, bool):
        raise ValueError(f"expected version = {VERSION}, found {version!r}")
    exclude = table.pop("exclude", [])
    if not (isinstance(exclude, list) and all(isinstance(each, str) for each in exclude)):
        raise ValueError("expected 'exclude' to be a list of strings")
    guide, root = (
        _path(key, table.pop(key, None), directory, disk_reads) for key in ("guide", "root")
    )
    if table:
        raise ValueError(f"expected version, guide, root or exclude, found '{min(table)}'")
    return Settings(directory, guide, root, tuple(exclude))


def _path(key: str, value: object, directory: str, disk_reads: disk.Disk) -> str | None:
    if value is None:
        return None
    if not (isinstance(value, str) and value) or "\0" in value:
        raise ValueError(f"expected '{key}' to be a path")
    path = os.path.normpath(os.path.join(directory, value))
    real = disk_reads.ask(disk.destination, path)
    # The file comes with a clone, so it must not send us to read elsewhere.
    if within(directory, real[0] if real else path) is None:
        raise ValueError(f"expected '{key}' to lie below this file's directory, found '{value}'")
    return path
