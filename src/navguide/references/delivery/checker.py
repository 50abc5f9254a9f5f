"""The checks of delivery, for the runner."""

from collections.abc import Iterator

from navguide.agents.table import is_instruction_file
from navguide.checks.model import Checker, Document, Finding
from navguide.core.paths import name_of
from navguide.references.delivery.hidden import hidden_instructions
from navguide.references.delivery.length import cut_instructions
from navguide.references.delivery.link_as_text import link_as_text
from navguide.references.delivery.skills import unloadable_skill
from navguide.references.delivery.twins import drifted_twins
from navguide.references.reader import reading_of
from navguide.repo.repository import Repository

_CHECKS = (hidden_instructions, cut_instructions, link_as_text, unloadable_skill, drifted_twins)


class DeliveryChecker(Checker):
    """Whether an instruction file reaches its agent."""

    needs = frozenset({"history", "source"})
    reads_references = False

    def documents(self, repository: Repository) -> list[str]:
        """It looks into the documents that other checkers find."""
        return []

    def accepts(self, document: Document, repository: Repository) -> bool:
        return is_instruction_file(document.path) or name_of(document.path) == "SKILL.md"

    def check(self, document: Document, repository: Repository) -> Iterator[Finding]:
        for check in () if reading_of(document).is_off else _CHECKS:
            yield from map(Finding, check(document, repository))
