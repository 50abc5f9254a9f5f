"""How a committed hook finds and starts navguide, on anybody's machine."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, replace

from navguide.core.errors import UsageError
from navguide.core.text import printable
from navguide.install.sources import with_extras

DEFAULT_COMMAND = ("navguide",)
DEFAULT_ENVIRONMENTS = (".venv", "venv")
FAILED = "navguide failed or is too old, so no document was checked: "
"""The last line that the program printed follows this text."""
_PLAIN_PATH = r"[\w.][\w./-]*"


@dataclass(frozen=True, slots=True)
class Launch:
    command: tuple[str, ...] = DEFAULT_COMMAND
    environments: tuple[str, ...] = DEFAULT_ENVIRONMENTS
    """Virtual environments that are tried before PATH, relative to the top of the repository."""
    url: str | None = None
    """The public URL that the advice to install names."""

    @property
    def is_default(self) -> bool:
        return self.command == DEFAULT_COMMAND

    @property
    def names_project_file(self) -> bool:
        """True if the command starts with a relative path, such as `tools/env/bin/navguide`."""
        return "/" in self.command[0] and not re.match(r"/|\w:", self.command[0])

    @property
    def absent(self) -> str:
        """The line for a person who lacks navguide."""
        advice = f"run: pipx install '{with_extras(self.url)}'" if self.url else "see its README."
        return (
            "navguide is not installed, or git tracks its files, so no document was checked. "
            f"To install it, {advice}"
        )

    def with_environments(self, environments: Iterable[str]) -> "Launch":
        """Add environments. A name that a shell would need quoted is left out."""
        plain = (name for name in environments if re.fullmatch(_PLAIN_PATH, name, re.ASCII))
        return replace(self, environments=tuple(dict.fromkeys([*self.environments, *plain])))


def command_words(command: str) -> tuple[str, ...]:
    """Split the value of `--command`."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise UsageError(f"--command: {error}") from None
    if not words or printable(command) != command:
        raise UsageError("--command takes one line, such as 'uv run navguide'")
    if "#>" in command:
        raise UsageError("--command cannot hold '#>', which ends a comment in PowerShell")
    return tuple(words)


def environments_of(programs: Iterable[str]) -> list[str]:
    """The environments that hold these programs: `env/bin/navguide` gives `env`."""
    found = (re.fullmatch(r"(?:\./)?(\.?[^./].*)/(?:bin|Scripts)/[^/]*", path) for path in programs)
    return [match[1] for match in found if match]
