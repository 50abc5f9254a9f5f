"""Reads the explanation of a code from its file."""

import tomllib
from dataclasses import dataclass

from navguide.explanations.registry import (
    TOPICS,
    diagnostic_types,
    explanation_files,
    known_codes,
    require_known_codes,
)

_ADDED_TOPIC = "Added by this program"


@dataclass(frozen=True, slots=True)
class Explanation:
    """The fields after `topic` are the keys of a code's file. Prose is Markdown."""

    code: str
    topic: str
    summary: str
    """One sentence, for lists of codes."""
    severity: str = ""
    """One of "error", "warning" and "error or warning"."""
    meaning: str = ""
    """What a reader needs to know after the summary."""
    example: str = ""
    """A shell session that starts in an empty directory and ends with the diagnostic.

    A `cat FILE` step shows a file that the example needs. The tests create that file.
    In the diagnostic, "…" stands for text that differs between runs, such as a commit.
    """
    repair: str = ""
    repair_command: str = ""
    """A shell command that repairs the example."""
    allow: str = ""
    """The TEXT of an `allow` comment that silences the example, if such a comment can."""
    can_ignore: bool = False
    """Whether `lint --ignore` silences the code."""
    silence: str = ""
    """Any other way to silence the code."""

    @property
    def full_repair(self) -> str:
        if not self.repair_command:
            return self.repair
        return f"{self.repair}\n\nThis command repairs the example: `{self.repair_command}`"

    @property
    def ways_to_silence(self) -> list[str]:
        """One paragraph for each way, the narrowest way first."""
        ways = []
        if self.allow:
            ways.append(
                "To accept one reference in a document, put a comment such as "
                f"`<!-- navguide: allow {self.allow} -->` on its own line in that document."
            )
        if self.silence:
            ways.append(self.silence)
        if self.can_ignore:
            ways.append(
                f"To leave the code out of one run, use `navguide lint --ignore {self.code}`. "
                "To leave it out of every run of `lint`, in its hooks and in editors too, "
                f'write `ignore = ["{self.code}"]` under `[lint]` in `.navguide.toml`. '
                "Other commands, such as `verify`, do not use that setting."
            )
        return ways


def explain(code: str) -> Explanation:
    """Raises UsageError for an unknown code.

    A code that a program added has no file, so the docstring of its class is its summary.
    """
    if path := explanation_files().get(code):
        fields = tomllib.loads(path.read_text(encoding="utf-8"))
        for key in fields.keys() & {"meaning", "repair", "silence"}:
            fields[key] = _unwrapped(fields[key])
        return Explanation(code, TOPICS[path.parent.name], **fields)
    require_known_codes([code])
    docstring = diagnostic_types()[code].__doc__ or code
    return Explanation(code, _ADDED_TOPIC, " ".join(docstring.split()))


def explanations_by_topic() -> dict[str, list[Explanation]]:
    topics: dict[str, list[Explanation]] = {}
    for explanation in map(explain, known_codes()):
        topics.setdefault(explanation.topic, []).append(explanation)
    return topics


def _unwrapped(prose: str) -> str:
    """Join the lines of each paragraph."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in prose.split("\n\n"))
