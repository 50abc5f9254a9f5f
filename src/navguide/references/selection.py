"""Chooses the documents that lint reads."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from navguide.agents.table import is_instruction_file
from navguide.checks.model import Document
from navguide.checks.runner import read_document
from navguide.core.faults import InputRejected
from navguide.core.paths import OUR_FILES, join, name_of, parent_of, resolved
from navguide.core.text import decode_leniently
from navguide.documents.formats import format_of
from navguide.documents.markdown import is_markdown
from navguide.references.groups import Group, describes_the_present, is_worth_reading
from navguide.references.installed_skills import installed_skills
from navguide.references.model import Reading
from navguide.references.reader import reading_of
from navguide.references.scope import Scope
from navguide.repo.repository import Repository
from navguide.repo.snapshot import Snapshot

_MAX_HOPS = 5


def is_read(document: Document, repository: Repository) -> bool:
    path = document.path
    if document.origin == "named":
        return format_of(path) is not None
    if repository.derived(installed_skills).search(f"/{path}"):
        return False
    if is_worth_reading(path) or is_map(path):
        return True
    return is_markdown(path) and (
        repository.lint_settings.includes(path) or path in repository.derived(imported_documents)
    )


def present_pages(repository: Repository) -> list[str]:
    """All Markdown that describes the present."""
    pages = (
        e for e in repository.derived(own_files) if is_markdown(e) and name_of(e) not in OUR_FILES
    )
    return real_documents(repository, filter(describes_the_present, pages))


def is_map(path: str) -> bool:
    return name_of(path) == ".pi-map.md"


def map_notes(files: Snapshot, directories: Iterable[str]) -> dict[str, str]:
    """By directory, what people have written in its map."""
    found = {}
    for each in directories if files.kind(".pi-map.md") else ():
        path = join(each, ".pi-map.md")
        with suppress(OSError):
            text = decode_leniently(files.read(path)) if files.kind(path) == "file" else ""
            if notes := text.partition("<!-- navguide notes")[2].partition("-->")[2].strip():
                found[each] = notes
    return found


def _maps_with_notes(repository: Repository) -> Iterator[str]:
    directories = ("", *(each.path for each in repository.entries if each.kind == "directory"))
    return (join(each, ".pi-map.md") for each in map_notes(repository.files, directories))


def real_documents(repository: Repository, paths: Iterator[str] | list[str]) -> list[str]:
    """Each file once, under its own name and not a link's."""
    places = filter(None, map(repository.find, paths))
    return sorted({each.real for each in places if each.kind == "file" and each.real})


def own_files(repository: Repository) -> list[str]:
    """Less those of submodules and installed skills, which describe other projects."""
    paths = (each.path for each in repository.entries if each.kind in ("file", "link"))
    installed = repository.derived(installed_skills)
    return [e for e in paths if not (repository.is_in_submodule(e) or installed.search(f"/{e}"))]


def default_documents(repository: Repository) -> list[str]:
    def is_wanted(path: str) -> bool:
        is_included = is_markdown(path) and repository.lint_settings.includes(path)
        return is_worth_reading(path) or (is_included and name_of(path) not in OUR_FILES)

    found = real_documents(repository, filter(is_wanted, repository.derived(own_files)))
    return sorted({*found, *_maps_with_notes(repository), *repository.derived(imported_documents)})


def imported_documents(repository: Repository) -> set[str]:
    """What the instruction files are, or import, at any remove."""
    files = repository.derived(own_files)
    roots = (each for each in files if is_instruction_file(each) and describes_the_present(each))
    pending = real_documents(repository, roots)
    found = set(pending)
    for _ in range(_MAX_HOPS):
        targets = real_documents(
            repository, [e for path in pending for e in _imports(repository, path)]
        )
        pending = [
            each
            for each in targets
            if each not in found and is_markdown(each) and describes_the_present(each)
        ]
        found.update(pending)
    return found


def _imports(repository: Repository, path: str) -> Iterator[str]:
    with suppress(InputRejected):  # The check of the document reports it.
        for reference in reading_of(read_document(repository, path)[0]).references:
            if reference.kind == "import":
                yield from filter(None, [resolved(parent_of(path), reference.text)])


def scope_of(document: Document, repository: Repository) -> Scope:
    """Shared by the checkers of one document, so that its past is read once."""
    return repository.derived(_scopes)(document)


def _scopes(repository: Repository) -> Callable[[Document], Scope]:
    def scope(document: Document) -> Scope:
        path = document.path
        is_for_agents = is_instruction_file(path) or path in repository.derived(imported_documents)
        group: Group = "agent" if is_for_agents else "contributor"
        is_text_read = document.origin == "named" or is_read(document, repository)
        return Scope(
            document, repository, group, reading_of(document) if is_text_read else Reading([])
        )

    return lru_cache(maxsize=2)(scope)
