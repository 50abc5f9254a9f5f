"""Which documents speak of the repository as it is today."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from navguide.agents.table import is_instruction_file
from navguide.checks.model import Document
from navguide.core.paths import OUR_FILES, join, name_of, parent_of, resolved
from navguide.documents.formats import format_of
from navguide.documents.markdown import is_markdown
from navguide.documents.markdown.blocks import MAX_LINES, read_markdown
from navguide.documents.markdown.inline import Inline
from navguide.repo.repository import Repository
from navguide.repo.snapshot import Snapshot

_FOR_PEOPLE = re.compile(
    r"(?i)/(?:readme|contributing|(?:[^/]*[-_])?(?:architecture|structure|layout))(?:[-_.][^/]*)?$"
    r"|/architecture/[^/]*\.mdx?$"
)
_OF_THE_PAST = re.compile(
    r"(?i)/(?:change_?log|changes|history|news|release[-_]?notes|migration|migrating|upgrad(?:e|ing))"
    r"(?:[-_.][^/]*)?$|/(?:adrs?|decisions?|rfcs?|proposals|plans|archived?|_?posts|blog|changelogs?"
    r"|\.changeset|release[-_]?notes|versioned_docs)/|/adr[-_]?\d|(?<!\d)(?:19|20)\d\d-?[01]\d-?[0-3]\d(?!\d)"
)
_OF_OTHERS = re.compile(
    r"(?i)/(?:node_modules|_?vendor(?:ed)?|(?:third|3rd)[-_]?party|site-packages|pods|\.?worktrees"
    r"|_*(?:test[-_]?)?fixtures?_*|test[-_]?data|_*snapshots_*|_?templates?|template-[^/]*|scaffolds?"
    r"|boilerplates?|[^/]*\{\{[^/]*)/"
)
_IMPORT = re.compile(r"(?<![^\s(])@([\w./-]*\w)")
_MAX_HOPS = 5


def is_worth_reading(path: str) -> bool:
    if (found := format_of(path)) is None:
        return False
    is_wanted = found.is_always_read or is_instruction_file(path) or _FOR_PEOPLE.search(f"/{path}")
    return bool(is_wanted) and describes_the_present(path)


def is_read(document: Document, repository: Repository) -> bool:
    path = document.path
    if is_worth_reading(path) or is_map(path):
        return True
    if document.origin == "named":
        return format_of(path) is not None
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
        with suppress(OSError):
            text = files.read(join(each, ".pi-map.md")).decode(errors="replace")
            if notes := text.partition("<!-- navguide notes")[2].partition("-->")[2].strip():
                found[each] = notes
    return found


def _maps_with_notes(repository: Repository) -> Iterator[str]:
    directories = ("", *(each.path for each in repository.entries if each.kind == "directory"))
    return (join(each, ".pi-map.md") for each in map_notes(repository.files, directories))


def describes_the_present(path: str) -> bool:
    """False for records of the past, and for files that speak of some other project."""
    is_record = _OF_THE_PAST.search(f"/{path}") and not is_instruction_file(path)
    return not (is_record or _OF_OTHERS.search(f"/{path}"))


def real_documents(repository: Repository, paths: Iterator[str] | list[str]) -> list[str]:
    """Each file once, under its own name and not a link's."""
    places = filter(None, map(repository.find, paths))
    return sorted({each.real for each in places if each.kind == "file" and each.real})


def own_files(repository: Repository) -> list[str]:
    """Less those of submodules, which are repaired in their own repositories."""
    paths = (each.path for each in repository.entries if each.kind in ("file", "link"))
    return [path for path in paths if not repository.is_in_submodule(path)]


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
    text = repository.text(path)
    if not any(map(is_markdown, _IMPORT.findall(text))) or text.count("\n") > MAX_LINES:
        return
    markdown = read_markdown(text)
    for block in markdown.blocks:
        if block.kind not in ("fence", "code", "comment") and "@" in block.text:
            code = [
                (e.start, e.end)
                for e in Inline(block, markdown).pieces
                if e.kind in ("code", "html")
            ]
            for found in _IMPORT.finditer(block.text):
                if not any(start <= found.start() < end for start, end in code):
                    yield from filter(None, [resolved(parent_of(path), found[1])])
