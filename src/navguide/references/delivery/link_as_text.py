"""Finds a symbolic link that became a plain file, which holds only the link's target."""

import re
from collections.abc import Iterator

from navguide.checks.model import Document
from navguide.core.diagnostics import at
from navguide.core.paths import parent_of, resolved
from navguide.core.text import normalized
from navguide.references.faults import LinkAsText
from navguide.repo.repository import Repository

_TARGET = re.compile(r"[\w./\\-]{1,300}\.(?:md|mdc|txt)|[./\\]*\.\w+rules")


def link_as_text(document: Document, repository: Repository) -> Iterator[LinkAsText]:
    text = normalized(document.text).strip()
    if not _TARGET.fullmatch(text):
        return
    target = resolved(parent_of(document.path), text.replace("\\", "/"))
    if target and repository.find(target):
        explanation = f"this file is not a link to `{text}`, so an agent gets only that name"
        yield LinkAsText(at(1), text, explanation)
