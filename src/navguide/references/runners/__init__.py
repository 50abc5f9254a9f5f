"""The task runners that a document's commands may name."""

from collections.abc import Iterator

from navguide.core.paths import join, name_of
from navguide.references.runners import command_lines, readers
from navguide.references.runners.base import Invocation, ListDirectory, Read, Runner, Tasks
from navguide.references.syntax import Word
from navguide.repo.repository import Repository

__all__ = ["RUNNERS", "Invocation", "ListDirectory", "Read", "Runner", "Tasks", "invocations"]


class _Runner(Runner):
    def __init__(self, program: str, family: str, noun: str) -> None:
        self.program, self.family, self.noun = program, family, noun
        self.files = readers.FILES[family]
        self.searches_upwards = family != "make"
        self.sample_languages = {"make": ("make", "makefile"), "just": ("just",)}.get(family, ())

    def invocations(self, arguments: list[Word]) -> Iterator[Invocation]:
        is_shorthand = self.family == "npm" and all(word.text != "run" for word in arguments)
        for found in command_lines.invocations([Word(self.program, 0), *arguments]):
            yield Invocation(self.program, *found[1:], is_shorthand)

    def tasks(
        self, path: str, read: Read, list_directory: ListDirectory | None = None
    ) -> Tasks | None:
        found = readers.tasks_in(self.family, path, read)
        return Tasks(found.bodies, found.patterns) if found else None

    def needs_no_declaration(
        self, invocation: Invocation, homes: list[str], repository: Repository
    ) -> bool:
        paths = (join(home, invocation.task.text) for home in homes)
        return self.family == "make" and any(map(repository.find, paths))

    def member_directories(
        self, invocation: Invocation, repository: Repository
    ) -> list[str] | None:
        return [
            member.directory
            for member in repository.manifests.named("package.json")
            if invocation.package in ("*", member.name, name_of(member.name), member.directory)
        ]

    def respelled(self, invocation: Invocation, new_name: str) -> str | None:
        return f"run {new_name}" if invocation.is_shorthand else new_name


_NOUNS = {"make": "target", "just": "recipe", "tox": "environment", "nox": "session"}
RUNNERS: dict[str, Runner] = {
    **{name: _Runner(name, "npm", "script") for name in ("npm", "pnpm", "yarn", "bun")},
    **{n: _Runner(n, n, _NOUNS.get(n, "task")) for n in readers.FILES if n != "npm"},
}
"""By the name of the program."""


def invocations(words: list[Word]) -> Iterator[Invocation]:
    """The tasks that one shell command names. Wrappers such as `sudo` are already removed."""
    if words and (runner := RUNNERS.get(words[0].text)):
        yield from runner.invocations(words[1:])
