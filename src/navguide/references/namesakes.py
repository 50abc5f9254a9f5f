"""Finds the paths that are nearly the same as a written one."""

from difflib import get_close_matches

from navguide.core.paths import join, name_of, parent_of
from navguide.repo.repository import Repository

MAX_NAMESAKES = 20
"""A name that more paths have is no hint."""


def stem_of(path: str) -> str:
    return path.rpartition(".")[0] if "." in name_of(path)[1:] else path


def paths_with_stem(repository: Repository, stem: str) -> list[str]:
    """The paths whose name is this stem and an extension."""
    return repository.derived(_by_stem).get(stem, [])


def nearest_paths(repository: Repository, path: str, written: str) -> list[str]:
    """Namesakes in a directory of nearly this name, or else a sibling of nearly this name."""
    name, home = name_of(path), parent_of(path)
    if written != path and repository.find(written):
        return [written]
    namesakes = repository.names.named(name)
    if len(namesakes) <= MAX_NAMESAKES * 10:
        deeper = [each for each in namesakes if set(path.split("/")) <= set(each.split("/"))]
        if found := sorted(deeper, key=len) or get_close_matches(path, namesakes, cutoff=0.8):
            return found
    place = repository.find(home)
    if not place or place.kind != "directory" or place.real is None:
        return []
    siblings = list(repository.files.listing(place.real))[:500]
    return [join(home, each) for each in get_close_matches(name, siblings, 1, cutoff=0.85)]


def _by_stem(repository: Repository) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for entry in repository.entries:
        if stem := entry.name.rpartition(".")[0]:
            found.setdefault(stem, []).append(entry.path)
    return found
