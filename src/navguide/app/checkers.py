"""Every checker. One that is added here reaches the command line, the hooks and both servers."""

from collections.abc import Callable

from navguide.cards.checker import CardChecker
from navguide.checks.model import Checker, Need
from navguide.guide.checker import GuideChecker
from navguide.maps.checker import MapChecker
from navguide.references.checker import ReferenceChecker
from navguide.references.delivery.checker import DeliveryChecker
from navguide.references.omissions import OmissionChecker
from navguide.repo.locate import Request
from navguide.sites.checker import SiteChecker


def _describer(directory: str) -> Callable[[str], str]:
    from navguide.overview.first_guide import Overview
    from navguide.search.tracking import IndexOptions

    return Overview(Request(root=directory), IndexOptions()).describe


CHECKERS: list[Checker] = [
    GuideChecker(),
    ReferenceChecker(reads_source=False),
    ReferenceChecker(reads_source=True),
    OmissionChecker(_describer),
    DeliveryChecker(),
    CardChecker(),
    MapChecker(),
    SiteChecker(),
]


def checkers_without(need: Need) -> list[Checker]:
    return [checker for checker in CHECKERS if need not in checker.needs]
