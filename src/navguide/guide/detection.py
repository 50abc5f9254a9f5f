"""Tells whether a document is a guide. Most are not, and for those it needs no parser."""

import os
from contextlib import suppress

from navguide.checks.model import Document
from navguide.core.errors import NavguideError
from navguide.core.paths import name_of, parent_of
from navguide.core.text import normalized
from navguide.documents.markdown import is_markdown
from navguide.repo.locate import GUIDE_NAME
from navguide.repo.repository import Repository
from navguide.repo.settings import SETTINGS_NAME


def root_of(path: str, repository: Repository) -> tuple[str, bool]:
    """The directory that a guide at this path describes, and whether one is expected there."""
    with suppress(NavguideError):
        settings = repository.settings_at(parent_of(path))
        if settings.directory:
            expected = settings.guide or os.path.join(settings.directory, GUIDE_NAME)
            found = repository.find(repository.path_of(expected) or "")
            root = repository.path_of(settings.root or settings.directory)
            if path in (repository.path_of(expected), found and found.real) and root is not None:
                return root, True
    return parent_of(path), name_of(path) == GUIDE_NAME


def expected_guides(repository: Repository) -> list[str]:
    """The files that have a guide's name, and those that settings name."""
    homes = map(parent_of, repository.names.named(SETTINGS_NAME))
    configured = (_configured_guide(repository, each) for each in homes)
    return [*repository.names.named(GUIDE_NAME), *filter(None, configured)]


def _configured_guide(repository: Repository, home: str) -> str | None:
    with suppress(NavguideError):  # The settings of a fixture may be bad on purpose.
        return repository.path_of(repository.settings_at(home).guide or "")
    return None


def may_hold_guide(text: str) -> bool:
    return "<agentic-navigation-guide" in text.lower()


def is_guide(document: Document, repository: Repository) -> bool:
    """Where no guide is expected, a fenced block is an example, and a bad marker is prose."""
    _, expected = root_of(document.path, repository)
    if not (expected or (may_hold_guide(document.text) and is_markdown(document.path or ".md"))):
        return False
    from navguide.guide.faults.document import OPENER
    from navguide.guide.syntax.block import find_block

    if expected and (document.origin != "editor" or OPENER in document.text[:2000].split("\n")):
        return True
    block = find_block(normalized(document.text))
    if block.opener is None:
        return expected and any(fault.code == "bad-marker" for fault in block.faults.values())
    is_marked = block.opener.well_formed or bool(block.closer)
    return expected or (is_marked and not block.is_fenced)
