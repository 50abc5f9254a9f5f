"""The shell text with which a committed hook starts us, on anybody's machine."""

import json
import re
import shlex
from dataclasses import dataclass

from navguide.core.errors import UsageError
from navguide.core.text import printable

_ENVIRONMENTS = (".venv/bin", ".venv/Scripts", "venv/bin")
_ABSENT = "navguide is not installed, so no document was checked. To install it, run: pipx install"
_UNKNOWN_SOURCE = "PATH-OF-A-CLONE-OF-NAVGUIDE"
_TOP = "$(git rev-parse --show-toplevel 2>/dev/null || pwd)"
_SHAPE = re.compile(
    r"""(?:top=.*?; )?PATH="(?P<paths>[^"]*)\$PATH"; if command -v .+? >/dev/null; """
    r"""then (?P<command>.*?) (?:lint|hook) .*pipx install (?P<source>[^"';]*)"""
)


@dataclass(frozen=True, slots=True)
class Launch:
    command: str = "navguide"
    environments: tuple[str, ...] = _ENVIRONMENTS
    """Directories of the project that come before PATH."""
    source: str = _UNKNOWN_SOURCE

    @classmethod
    def of(cls, command: str | None, environment: str | None, source: str | None) -> "Launch":
        try:
            words = shlex.split("navguide" if command is None else command)
        except ValueError as error:
            raise UsageError(f"--command: {error}") from None
        if not words or printable(command or "") != (command or ""):
            raise UsageError("--command takes one line, such as 'uv run navguide'")
        own = [environment] if environment and re.fullmatch(r"[\w./-]+", environment) else []
        # A path or a password in the source must not be committed.
        is_public = re.fullmatch(
            r"git\+https://[\w.-]+/[\w@./+-]+|\w[\w.-]*(?:==[\w.]+)?", source or ""
        )
        return cls(
            shlex.join(words),
            tuple(dict.fromkeys([*_ENVIRONMENTS, *own])),
            source if source and is_public else _UNKNOWN_SOURCE,
        )

    @classmethod
    def written_in(cls, text: str) -> "Launch | None":
        if not (found := _SHAPE.search(text)):
            return None
        paths = (each.removeprefix("$top/") for each in found["paths"].split(":") if each)
        return cls(found["command"], tuple(paths), found["source"])

    def for_git(self) -> str:
        """Git runs a hook at the top. The parentheses keep PATH from the rest of the script."""
        absent = f'echo "{_ABSENT} {self.source}" >&2'
        return f"({self._script('lint --staged --since HEAD --pre-commit-hook', '', absent)})"

    def for_agent(self, agent: str, moment: str) -> str:
        words = f"{_ABSENT} {self.source}"
        # These three show a person only what comes as JSON.
        as_json = agent in ("claude", "codex", "gemini")
        absent = (
            f"echo '{json.dumps({'systemMessage': words})}'" if as_json else f'echo "{words}" >&2'
        )
        top = f"${{{agent.upper()}_PROJECT_DIR:-.}}" if agent in ("claude", "gemini") else "."
        top = _TOP if agent == "codex" else top
        return f'top="{top}"; ' + self._script(f"hook {agent} {moment}", "$top/", absent)

    def for_powershell(self, agent: str, moment: str) -> str:
        words = ["'" + each.replace("'", "''") + "'" for each in shlex.split(self.command)]
        paths = "".join(f"{each};" for each in self.environments)
        return (
            f"$env:PATH = '{paths}' + $env:PATH; "
            f"if (Get-Command {words[0]} -ErrorAction Ignore) "
            f"{{ & {' '.join(words)} hook {agent} {moment} }} "
            f"else {{ [Console]::Error.WriteLine('{_ABSENT} {self.source}') }}"
        )

    def _script(self, arguments: str, top: str, absent: str) -> str:
        paths = "".join(f"{top}{each}:" for each in self.environments)
        program = shlex.quote(shlex.split(self.command)[0])
        return (
            f'PATH="{paths}$PATH"; if command -v {program} >/dev/null; '
            f"then {self.command} {arguments}; else {absent}; fi"
        )
