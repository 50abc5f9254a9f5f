"""A toy kind of reference: `colour:NAME` names a line of `palette.cfg`."""

import re

from navguide.references.faults import StaleReference
from navguide.references.kinds.base import Kind, Outcome
from navguide.references.model import Reference
from navguide.repo.history.renames import follow_name


class MissingColour(StaleReference):
    """A colour has left the palette."""

    code = "missing-colour"


class ColourKind(Kind):
    name = "colour"
    roles = ("prose",)
    fault_type = MissingColour

    @classmethod
    def references(cls, fragment):
        for found in re.finditer(r"colour:(\w+)", fragment.text):
            yield Reference(
                cls.name, found[1], fragment.span(*found.span(1)), "likely", fragment.context
            )

    def _palette(self, state, path="palette.cfg"):
        lines = (self.scope.read_at(state, path) or b"").decode().splitlines()
        return dict(line.split("=") for line in lines)

    def holder(self, state):
        return "palette.cfg" if self.reference.text in self._palette(state) else None

    @property
    def outcome(self):
        if self.proof is None:
            return Outcome()
        since, history = self.proof.mention.position, self.repository.history
        return Outcome(
            *follow_name(history, "palette.cfg", self.reference.text, since, self._palette)[:2]
        )

    def explanation(self):
        return f"the palette has no `{self.reference.text}`"
