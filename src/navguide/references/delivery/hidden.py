"""Finds an instruction file that makes an agent pass over the one beside it."""

from collections.abc import Iterator
from typing import NamedTuple

from navguide.checks.model import Document
from navguide.core.paths import join, name_of
from navguide.documents.markdown.directives import without_our_blocks
from navguide.references.faults import HiddenInstructions
from navguide.repo.repository import Repository

_LEAST_SHARE_FOR_COPY = 0.8


class _Rule(NamedTuple):
    agent: str
    read: str
    hidden: str
    signs: tuple[str, ...] = ()
    """One of these at the root shows that the agent is used. With none, the first file does."""


_RULES = (
    *(
        _Rule("Claude Code", each, "AGENTS.md")
        for each in ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
    ),
    _Rule("Codex", "AGENTS.override.md", "AGENTS.md"),
    _Rule("OpenCode", "AGENTS.md", "CLAUDE.md", ("opencode.json", "opencode.jsonc", ".opencode")),
)


def hidden_instructions(document: Document, repository: Repository) -> Iterator[HiddenInstructions]:
    for rule in _RULES:
        if not f"/{document.path}".endswith(f"/{rule.read}"):
            continue
        if rule.signs and not any(map(repository.find, rule.signs)):
            continue
        home = document.path.removesuffix(rule.read).rstrip("/")
        path = join(home, rule.hidden)
        hidden = without_our_blocks(repository.text(path))
        # The agent loads these together, so it is enough if one of them names the other file.
        together = (join(home, each.read) for each in _RULES if each.agent == rule.agent)
        loaded = "\n".join(
            [document.text, *(repository.text(e) for e in together if e != document.path)]
        )
        lines = {line.strip() for line in hidden.splitlines()} - {""}
        shared = lines & {line.strip() for line in loaded.splitlines()}
        is_copy = len(shared) >= _LEAST_SHARE_FOR_COPY * len(lines)
        only_points_back = name_of(rule.read) in hidden and len(lines) < 10
        if rule.hidden not in loaded and not is_copy and not only_points_back:
            explanation = (
                f"{rule.agent} reads this file and not `{path}`, which it neither imports nor names"
            )
            yield HiddenInstructions(None, path, explanation)
