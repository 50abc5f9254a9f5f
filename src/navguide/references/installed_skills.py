"""Finds the skills that were installed from elsewhere. They describe another project."""

import re
from contextlib import suppress

from navguide.core.jsonc import parse_jsonc
from navguide.core.paths import parent_of
from navguide.repo.repository import Repository


def installed_skills(repository: Repository) -> re.Pattern[str]:
    """Matches the path of a file in such a skill, if the path is given a leading slash."""
    folders = []
    for lock in repository.names.named("skills-lock.json"):
        home = re.escape(f"/{parent_of(lock)}".rstrip("/"))
        with suppress(ValueError, AttributeError):  # A lock that cannot be read excuses nothing.
            for name, record in parse_jsonc(repository.text(lock)).get("skills", {}).items():
                if record.get("sourceType") != "local":
                    folders.append(rf"^{home}/(?:\.[^/]+/)*skills/{re.escape(name)}/")
    return re.compile("|".join(folders) or "(?!)")
