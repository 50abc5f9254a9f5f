"""The look-up in documentation sites. An agent chooses among the user's, and names no host."""

from collections.abc import Mapping
from typing import cast

from navguide.core.errors import NavguideError
from navguide.servers.mcp import results
from navguide.servers.mcp.tools import Top


class SiteTools:
    def __init__(self, places: Mapping[str, str]) -> None:
        self._places = places
        self._uses_network = any("://" in place for place in places.values())

    def list_sites(self) -> results.SiteNames:
        """The names of the documentation sites that can be searched."""
        return {"sites": list(self._places)}

    def find_site_page(self, site: str, text: str, top: Top = 5) -> results.RankedPages:
        """Rank a documentation site's pages for a question, and give their URLs."""
        from navguide.app.sites import look_up

        if site not in self._places:
            raise NavguideError(f"the sites are: {', '.join(self._places)}")
        return {"results": cast(list[results.RankedPage], look_up(self._places[site], text, top))}
