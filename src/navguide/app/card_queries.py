"""What the command line and the MCP server answer about cards."""

from typing import Any

from navguide.cards.context import context, located_text
from navguide.cards.deck import Deck
from navguide.cards.graph import Graph
from navguide.cards.model import Card
from navguide.cards.query import query


def card_object(card: Card) -> dict[str, Any]:
    found = card.declaration
    return {
        "id": card.id,
        "role": card.role,
        **card.meaning,
        "path": card.path,
        "line": card.line,
        "symbol": found and found.name,
        "signature": found and found.signature,
    }


def search(deck: Deck, text: str, top: int) -> list[dict[str, Any]]:
    hits = query(Graph(deck), text, top)
    return [{**card_object(hit.card), "score": hit.score, "reasons": hit.reasons} for hit in hits]


def show(deck: Deck, asked: str) -> tuple[dict[str, Any], str]:
    graph = Graph(deck)
    id = graph.resolve(asked)
    found = card_object(deck.card(graph.cards[id])) if id in graph.cards else graph.definitions[id]
    return {**found, "id": id, "requested": asked}, located_text(graph, id)


def bundle_context(
    deck: Deck, asked: str, depth: int, budget: int, most_edges: int
) -> dict[str, Any]:
    ids, text = context(Graph(deck), asked, depth, budget, most_edges)
    return {"id": ids[0], "included": ids, "text": text}
