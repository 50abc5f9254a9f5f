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
