"""The tools for cards."""

import inspect
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from navguide.app import card_answers
from navguide.cards.deck import with_deck


class CardTools:
    def __init__(self, root: str) -> None:
        self._root = root

    def query_cards(
        self, text: str, top: Annotated[int, Field(ge=1, le=100)] = 5
    ) -> dict[str, Any]:
        """Rank the semantic cards in source comments for a task."""
        return {"results": with_deck(self._root, lambda deck: card_answers.search(deck, text, top))}

    def show_card(self, id: str) -> dict[str, Any]:
        """One card by its id, following redirects, with where it is now."""
        return with_deck(self._root, lambda deck: card_answers.show(deck, id))[0]

    def card_context(
        self,
        id: str,
        depth: Annotated[int, Field(ge=0, le=8)] = 1,
        budget: Annotated[int, Field(ge=128, le=100_000)] = 2500,
        max_edges: Annotated[int, Field(ge=0, le=1000)] = 24,
    ) -> dict[str, Any]:
        """A card with its neighbours and their relations, within a budget of tokens."""
        return with_deck(
            self._root, lambda deck: card_answers.bundle_context(deck, id, depth, budget, max_edges)
        )


def schemas() -> list[dict[str, Any]]:
    tools: list[tuple[str, Any]] = inspect.getmembers(CardTools(""), inspect.ismethod)
    return [
        {"name": name, "description": tool.__doc__, "inputSchema": TypeAdapter(tool).json_schema()}
        for name, tool in tools
        if not name.startswith("_")
    ]
