"""Each site generator's own rules for what is a page, and where. Settings are read, never run."""

import os
from collections.abc import Callable

from navguide.core.disk import Disk
from navguide.core.faults import SkippedPath
from navguide.repo.ignore import Rules
from navguide.sites.generators import docusaurus, hugo, mkdocs, sphinx, vitepress
from navguide.sites.generators.base import Site, SiteFiles

_GENERATORS: list[Callable[[SiteFiles], Site | None]] = [
    each.read for each in (mkdocs, docusaurus, sphinx, vitepress, hugo)
]
_MAX_LEVELS = 3


def generated_site(source: str, url: str, rules: Rules, unseen: list[SkippedPath]) -> Site | None:
    """None unless settings in or just above the folder say that it has a generator's pages."""
    home = folder = os.path.realpath(source)
    top = Disk().parents_in_repository(folder)[-1]
    for _ in range(_MAX_LEVELS):
        files = SiteFiles(home, folder, url, rules, unseen)
        if site := next(filter(None, (read(files) for read in _GENERATORS)), None):
            return site
        if home == top and os.path.exists(os.path.join(top, ".git")):
            break
        home = os.path.dirname(home)
    return None
