"""Documentation-site indexes (agents.txt v0.2)."""

from navguide.sites.check import check
from navguide.sites.formats import read, write
from navguide.sites.model import DocumentationSet, Index, Page, Pattern, Section
from navguide.sites.navigate import find

__all__ = [
    "DocumentationSet",
    "Index",
    "Page",
    "Pattern",
    "Section",
    "check",
    "find",
    "read",
    "write",
]
