"""navguide with one more checker, which forbids shouting in notes."""

import sys

from navguide.app.checkers import CHECKERS
from navguide.checks.model import Checker, Finding
from navguide.cli.launcher import main
from navguide.core.diagnostics import Mismatch, Span


class Shouting(Mismatch):
    """A note in capitals."""

    code = "shouting"


class QuietChecker(Checker):
    def documents(self, repository):
        return repository.names.named("notes.txt")

    def accepts(self, document, repository):
        return document.path.endswith("notes.txt")

    def check(self, document, repository):
        if document.text.isupper():
            fix = document.fix("Speak up less", document.text.lower(), is_proven=True)
            yield Finding(Shouting(Span(1, 1, 2), "calm", "capitals"), lambda: [fix])


if __name__ == "__main__":
    CHECKERS.append(QuietChecker())
    sys.exit(main())
