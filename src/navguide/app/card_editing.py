"""The faults of the cards in one file that is being edited."""

import os

from navguide.app.cards import cards_root
from navguide.cards import rules
from navguide.cards.deck import Deck, is_scanned, near_miss, with_deck
from navguide.cards.lint import link_faults
from navguide.cards.source import read_source
from navguide.core.diagnostics import Diagnostic
from navguide.core.faults import InputRejected
from navguide.core.paths import within
from navguide.core.text import normalized
from navguide.repo.locate import Request


def faults_in_buffer(file: str, text: str) -> list[Diagnostic]:
    """The buffer stands in for its file; the other cards come from the disk."""
    root = cards_root(Request(start=os.path.dirname(file)))
    path = within(root, os.path.realpath(file)) or ""

    def check(deck: Deck) -> list[Diagnostic]:
        if not is_scanned(deck.config, path):
            return []
        try:
            cards, near_misses, _ = read_source(path, normalized(text))
        except InputRejected as rejection:
            return [rejection.diagnostic]
        others = [card for card in deck.cards if card.path != path]
        owners = {card.id: card for card in reversed([*others, *cards])}
        faults = [near_miss(*each) for each in near_misses]
        for card in cards:
            faults += rules.faults_of(card, deck.config["lint"])
            faults += link_faults(card, owners, deck.registry)
        return faults

    return with_deck(root, check)
