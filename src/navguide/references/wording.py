"""What the words around a reference say about it."""

import re

from navguide.documents.fragments import Context
from navguide.documents.sentences import sentence_around
from navguide.references import word_lists as words


class Wording:
    """`then` is the passage in a state where the reference resolved, if history shows one.

    A word that stood there already cannot be saying that the target is gone.
    """

    def __init__(self, context: Context, then: str | None) -> None:
        self._sentence = sentence_around(context)
        self._lead_in = context.lead_in
        self._then = then

    @property
    def says_gone(self) -> bool:
        word = words.GONE.search(self._sentence.whole) or words.ALL_GONE.search(self._lead_in)
        return self._is_new(word)

    @property
    def says_planned(self) -> bool:
        return self._is_new(self._near(words.PLANNED))

    @property
    def is_negated(self) -> bool:
        sentence = self._sentence
        return bool(words.NEGATION.search(sentence.clause_before)) or "❌" in sentence.before

    @property
    def is_newly_negated(self) -> bool:
        return self.is_negated and not words.NEGATION.search(self._then or "")

    @property
    def gives_example(self) -> bool:
        return any(map(words.EXAMPLE.search, (self._sentence.before, self._lead_in)))

    @property
    def speaks_of_examples(self) -> bool:
        """The noun is near, which may as well mean the examples that the project has."""
        return bool(self._near(words.EXAMPLE_NOUN))

    @property
    def says_optional(self) -> bool:
        return bool(self._near(words.OPTIONAL))

    @property
    def says_foreign(self) -> bool:
        return bool(self._near(words.FOREIGN))

    @property
    def says_to_create(self) -> bool:
        return bool(words.CREATES_NEXT.search(self._sentence.before[-40:]))

    @property
    def speaks_of_creating(self) -> bool:
        """A verb such as "add" is near, which may as well mean adding to the file."""
        return bool(self._near(words.MAY_CREATE))

    def _near(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.search(self._sentence.whole) or pattern.search(self._lead_in)

    def _is_new(self, word: re.Match[str] | None) -> bool:
        return word is not None and word[0] not in (self._then or "")
