"""Writes several files as one. A journal comes first, so a later command can finish the work."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from navguide.cards.config import HOME, MAX_BYTES, confined, parse_json, read_config, read_text
from navguide.cards.records import digest
from navguide.core.changes import Change, apply_changes, current_content
from navguide.core.errors import NavguideError
from navguide.core.locks import project_locked
from navguide.core.paths import below, within
from navguide.core.writes import remove_scratch_files, require_writable, write_atomically
from navguide.repo.snapshot import DiskSnapshot

_STATE = f"{HOME}/state"
JOURNAL = f"{_STATE}/navguide-journal.json"
_VERSION = 1


@contextmanager
def writing(root: str) -> Iterator[None]:
    """The repository's one lock, with any interrupted commit finished."""
    state = Path(confined(root, _STATE))
    with project_locked(root):
        state.mkdir(parents=True, exist_ok=True)
        if not (state / ".gitignore").exists():
            write_atomically(confined(root, f"{_STATE}/.gitignore"), b"*\n", root=root)
        remove_scratch_files(str(state))
        _finish(root)
        yield


def recover(root: str) -> None:
    if os.path.lexists(os.path.join(root, JOURNAL)):
        with writing(root):
            pass


def commit(root: str, files: Mapping[str, str | None]) -> None:
    """Write the files, and remove those given as None. The caller holds `writing`."""
    for path in files:  # A journal that cannot be finished would stop every later command.
        require_writable(confined(root, path))
    if files:
        entries = {
            path: [digest(read_text(DiskSnapshot(root), path) or ""), text]
            for path, text in files.items()
        }
        journal = json.dumps({"version": _VERSION, "files": entries})
        write_atomically(confined(root, JOURNAL), journal.encode(), root=root)
        _finish(root)


def _finish(root: str) -> None:
    text = read_text(DiskSnapshot(root), JOURNAL)
    if text is None:
        return
    cache = confined(root, read_config(DiskSnapshot(root))["generation"]["cacheDirectory"])
    try:
        journal = parse_json(text)
        if journal["version"] != _VERSION:
            raise ValueError(f"version {journal['version']}")
        entries = [(path, confined(root, path), *rest) for path, rest in journal["files"].items()]
        for path, full, _, new in entries:
            is_ours = within(cache, full) or below(HOME, within(root, full) or "")
            if not (is_ours and isinstance(new, str | None)):
                raise ValueError(f"it names '{path}'")
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise NavguideError(f"{JOURNAL} is unusable ({error}); delete it and generate") from None
    changes = []
    for path, full, before, new in entries:
        present = current_content(full, MAX_BYTES)
        # Otherwise it is done already, or somebody has edited the file since.
        if digest(read_text(DiskSnapshot(root), path) or "") == before:
            changes.append(Change(full, present, None if new is None else new.encode(), root=root))
    apply_changes(changes, durable=True)
    os.unlink(os.path.join(root, JOURNAL))
