"""Every checker. One that is added here reaches the command line, the hooks and both servers."""

from navguide.cards.checker import CardChecker
from navguide.checks.model import Checker
from navguide.guide.checker import GuideChecker
from navguide.maps.checker import MapChecker
from navguide.references.checker import GuideCommentChecker, ReferenceChecker
from navguide.sites.checker import SiteChecker
from navguide.trees.checker import TreeChecker

NEEDING_HISTORY = (GuideCommentChecker, TreeChecker, ReferenceChecker)
"""An editor runs these apart from the typing."""
CHECKERS: list[Checker] = [
    GuideChecker(),
    GuideCommentChecker(),
    TreeChecker(),
    ReferenceChecker(),
    CardChecker(),
    MapChecker(),
    SiteChecker(),
]
FOR_ERRORS: list[Checker] = [
    GuideChecker(),
    TreeChecker(only_errors=True),
    ReferenceChecker(only_errors=True),
]
"""What an agent's hook runs after each step. No edit to a source file can change their verdict."""
