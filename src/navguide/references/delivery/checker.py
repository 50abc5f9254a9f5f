"""The checks of delivery, for the runner."""

from collections.abc import Iterator

from navguide.agents.table import is_instruction_file
from navguide.checks.model import Affected, Checker, Difference, Document, Finding
from navguide.checks.runner import read_document
from navguide.core.diagnostics import Diagnostic
from navguide.core.paths import below, name_of
from navguide.references.delivery.hidden import hidden_instructions
from navguide.references.delivery.length import cut_instructions
from navguide.references.delivery.link_as_text import link_as_text
from navguide.references.delivery.skills import unloadable_skill
from navguide.references.delivery.twins import drifted_twins
from navguide.references.reader import reading_of
from navguide.references.scope import owner_of
from navguide.references.selection import default_documents
from navguide.repo.repository import Repository

_CHECKS = (hidden_instructions, cut_instructions, link_as_text, unloadable_skill, drifted_twins)


class DeliveryChecker(Checker):
    """Whether an instruction file reaches its agent."""

    needs = frozenset({"history", "source"})
    reads_references = False

    def documents(self, repository: Repository) -> list[str]:
        """It looks into the documents that other checkers find."""
        return []

    def affected(self, repository: Repository, difference: Difference) -> Affected:
        """An edit reaches the instructions in its directory and below, because lengths add up.

        A file that comes or goes may be one that a link names, or may show that an agent is used.
        """
        settings = (e for e in difference.edited if _is_delivered(e) or e.endswith("config.toml"))
        homes = {""} if difference.came_or_went else set(map(owner_of, settings))
        paths = filter(_is_delivered, repository.derived(default_documents) if homes else ())
        near = (e for e in paths if any(below(home, e) for home in homes))
        documents = (read_document(repository, path)[0] for path in near)
        return {e.path: set() for e in documents if any(_faults(e, repository))}

    def accepts(self, document: Document, repository: Repository) -> bool:
        return _is_delivered(document.path)

    def check(self, document: Document, repository: Repository) -> Iterator[Finding]:
        return map(Finding, () if reading_of(document).is_off else _faults(document, repository))


def _is_delivered(path: str) -> bool:
    return is_instruction_file(path) or name_of(path) == "SKILL.md"


def _faults(document: Document, repository: Repository) -> Iterator[Diagnostic]:
    return (fault for check in _CHECKS for fault in check(document, repository))
