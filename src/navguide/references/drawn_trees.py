"""A document's trees by themselves, for `scan`, `import` and the descriptions of a first guide."""

from navguide.checks.model import Document
from navguide.core.diagnostics import Diagnostic, in_line_order
from navguide.documents.formats import contents_of
from navguide.references.judge import judge
from navguide.references.kinds.tree_row import checked_tree, rows_of
from navguide.references.model import Stale
from navguide.references.selection import scope_of
from navguide.repo.repository import Repository
from navguide.trees.blocks import read_block
from navguide.trees.matching import TreeResult


def read_trees(document: Document, repository: Repository) -> list[TreeResult]:
    """Every block that looks like a tree, skipped ones too. Raises InputRejected past the limit."""
    scope = scope_of(document, repository)
    listings = (each for each in contents_of(document).fragments if each.role == "listing")
    return [scope.derived(checked_tree, block) for block in map(read_block, listings) if block]


def strict_faults(
    trees: list[TreeResult], document: Document, repository: Repository
) -> tuple[Diagnostic, ...]:
    """Every stale line is an error, even one that never was true."""
    scope = scope_of(document, repository)
    rows = (row for tree in trees if not tree.block.context.is_off for row in rows_of(tree.block))
    verdicts = (judge(row, scope, is_strict=True) for row in rows)
    return in_line_order(each.finding.diagnostic for each in verdicts if isinstance(each, Stale))
