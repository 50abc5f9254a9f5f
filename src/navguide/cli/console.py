"""How loud to be, in which mode and format, and every way in which a command speaks."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, get_args

from navguide.cli.environment import PREFIX, variable
from navguide.cli.streams import write_bytes, write_text
from navguide.core.diagnostics import Report, has_errors
from navguide.core.disk import Disk
from navguide.core.errors import UsageError
from navguide.core.faults import SkippedPath
from navguide.core.paths import within
from navguide.core.text import printable
from navguide.report import github, text

Level = Literal["quiet", "default", "verbose"]
Mode = Literal["default", "post-tool-use", "pre-commit-hook", "github-actions"]
Format = Literal["text", "json", "sarif", "github"]


class Console:
    def __init__(self) -> None:
        self._chosen: dict[str, str] = {}
        self._warnings: dict[SkippedPath, None] = {}
        self.shows_excerpts = False

    def choose(self, setting: Literal["level", "mode", "format", "workspace"], value: str) -> None:
        """Record a flag, from before or after the subcommand. Two must not contradict."""
        if (setting, value) == ("format", "github"):
            setting, value = "mode", "github-actions"
        if self._chosen.setdefault(setting, value) != value:
            raise UsageError(f"the {setting} cannot be both {self._chosen[setting]} and {value}")

    @property
    def level(self) -> str:
        return self._chosen.get("level") or _word("LOG_MODE", get_args(Level))

    @property
    def mode(self) -> str:
        return self._chosen.get("mode") or _word("EXECUTION_MODE", get_args(Mode))

    @property
    def format(self) -> str:
        return self._chosen.get("format", "text")

    @property
    def workspace(self) -> str | None:
        return self._chosen.get("workspace")

    @property
    def failure(self) -> int:
        """Claude Code shows its agent a hook's complaint only if the status is 2."""
        return 2 if self.mode == "post-tool-use" else 1

    def check_variables(self) -> None:
        _ = self.level, self.mode

    def note(self, message: str) -> None:
        """Detail that only `--verbose` shows."""
        if self.level == "verbose":
            write_text(sys.stderr, self._safe(message))

    def say(self, message: str) -> None:
        """What was done, unless `--quiet` or a program's format is asked for."""
        if self.level != "quiet" and self.format == "text":
            write_text(sys.stdout, self._safe(message))

    def tell(self, message: str) -> None:
        """Like `say`, on standard error."""
        if self.level != "quiet" and self.format == "text":
            write_text(sys.stderr, self._safe(message))

    def warn(self, skipped: Iterable[SkippedPath]) -> None:
        """Keep these for the command's answer or report."""
        self._warnings |= dict.fromkeys(skipped)

    def show_warnings(self) -> dict[str, object]:
        """Print the warnings; or, for JSON, give them as a member of the answer."""
        reports = self._with_warnings([])
        if self.format != "json":
            self._show(reports)
        elif reports:
            from navguide.report.json import as_objects

            return {"diagnostics": as_objects(reports)}
        return {}

    def emit(self, data: str) -> None:
        """The result itself, which is UTF-8 whatever the terminal is."""
        write_bytes(sys.stdout, data.encode(errors="backslashreplace"))

    def answer(self, value: Mapping[str, object], lines: Iterable[str]) -> int:
        """A result that is no verdict: as JSON, or as lines that may hold users' text."""
        warnings = self.show_warnings()
        if self.format == "json":
            from navguide.report import json

            self.emit(json.encode({**value, **warnings}))
        else:
            self.emit("".join(f"{printable(line)}\n" for line in lines))
        return 0

    def success_line(self, words: str) -> str:
        """Only GitHub's log hears of success."""
        loud = self.mode == "github-actions" and self.level != "quiet" and self.format == "text"
        return f"✓ {words}\n" if loud and words else ""

    def report(
        self, reports: Sequence[Report], success: str = "", extra: Mapping[str, object] = {}
    ) -> int:
        """Show the diagnostics and give the exit status. `extra` joins the JSON object."""
        reports = self._with_warnings(reports)
        failed = any(has_errors(each.diagnostics) for each in reports)
        if self.format == "json":
            from navguide.report import json

            self.emit(json.render(reports, extra))
        elif self.format == "sarif":
            from navguide.report import sarif

            self.emit(sarif.render(reports, _checkout()))
        else:
            self._show(reports)
        if not any(each.diagnostics for each in reports):
            write_text(sys.stdout, self.success_line(success))
        return self.failure if failed else 0

    def _with_warnings(self, reports: Sequence[Report]) -> list[Report]:
        told = (
            {fault for report in reports for fault in report.diagnostics} if self._warnings else ()
        )
        rest = tuple(each for each in self._warnings if each not in told)
        self._warnings.clear()
        return [*reports, Report(".", rest)] if rest else list(reports)

    def _show(self, reports: Sequence[Report]) -> None:
        if self.level == "quiet":
            reports = list(map(_errors_only, reports))
        if self.mode == "github-actions":
            write_text(sys.stderr, github.render(reports, _checkout()))
        else:
            is_hook = self.mode != "default" and self.level != "verbose"
            render = text.render_first if is_hook else text.render
            if self.shows_excerpts and self.mode == "default":
                from navguide.report.excerpts import render
            write_text(sys.stderr, render(reports, colour=_wants_colour()))

    def _safe(self, message: str) -> str:
        line = f"{printable(message)}\n"
        return github.guarded(line) if self.mode == "github-actions" else line


def _word(suffix: str, allowed: Sequence[str]) -> str:
    value = variable(suffix) or "default"
    if value not in allowed:
        raise UsageError(f"{PREFIX}{suffix} must be one of {', '.join(allowed)}, not '{value}'")
    return value


def _checkout() -> str:
    """The directory that GitHub's file names start from: the top of the repository."""
    here = os.getcwd()
    workspace = os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or here)
    top = Disk().parents_in_repository(here)[-1]
    # From inside a submodule, or a download without git, the nearest top is the wrong one.
    is_checkout = os.path.exists(f"{workspace}/.git") or not os.path.exists(f"{top}/.git")
    return workspace if is_checkout and within(workspace, here) is not None else top


def _errors_only(report: Report) -> Report:
    errors = tuple(each for each in report.diagnostics if each.severity == "error")
    return Report(report.file, errors, report.text)


def _wants_colour() -> bool:
    on_terminal = bool(sys.stderr) and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    return on_terminal and not os.environ.get("NO_COLOR")
