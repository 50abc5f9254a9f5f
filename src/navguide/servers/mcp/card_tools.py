"""The tools for cards."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, cast

from pydantic import Field, TypeAdapter

from navguide.app import card_queries
from navguide.app.cards import Cards
from navguide.cards.deck import Deck
from navguide.core.faults import SkippedPath
from navguide.search.tracking import IndexOptions
from navguide.servers.mcp import results, warnings


class CardTools:
    def __init__(self, root: str) -> None:
        self._root = root

    def query_cards(
        self, text: str, top: Annotated[int, Field(ge=1, le=100)] = 5
    ) -> results.RankedCards:
        """Rank the semantic cards in source comments for a task."""
        found = self._ask(lambda deck: {"results": card_queries.search(deck, text, top)})
        hint = (
            {} if found["results"] else {"hint": "No card matches. `find_files` searches all code."}
        )
        return cast(results.RankedCards, found | hint)

    def show_card(self, id: str) -> results.ShownCard:
        """One card by its id, following redirects, with where it is now."""
        return cast(results.ShownCard, self._ask(lambda deck: card_queries.show(deck, id)[0]))

    def card_context(
        self,
        id: str,
        depth: Annotated[int, Field(ge=0, le=8)] = 1,
        budget: Annotated[int, Field(ge=128, le=100_000)] = 2500,
        max_edges: Annotated[int, Field(ge=0, le=1000)] = 24,
    ) -> results.CardContext:
        """A card with its neighbours and their relations, within a budget of tokens."""
        found = self._ask(
            lambda deck: card_queries.bundle_context(deck, id, depth, budget, max_edges)
        )
        return cast(results.CardContext, found)

    def _ask(self, question: Callable[[Deck], dict[str, Any]]) -> dict[str, Any]:
        skipped: list[SkippedPath] = []
        answer = Cards(self._root, IndexOptions(warn=skipped.extend)).read(question)
        return answer | warnings.as_member(skipped)


def schemas() -> list[dict[str, Any]]:
    tools: list[tuple[str, Any]] = inspect.getmembers(CardTools(""), inspect.ismethod)
    return [
        {"name": name, "description": tool.__doc__, "inputSchema": TypeAdapter(tool).json_schema()}
        for name, tool in tools
        if not name.startswith("_")
    ]
