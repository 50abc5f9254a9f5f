"""One line per fault, in the form that editors and terminals link."""

from collections.abc import Iterable

from navguide.core.diagnostics import Diagnostic, Report
from navguide.core.text import printable

_COLOURS = {"error": "\x1b[31m", "warning": "\x1b[33m"}
_RESET = "\x1b[0m"


def render(reports: Iterable[Report], *, colour: bool = False) -> str:
    return "".join(
        _line(report.file, each, colour) for report in reports for each in report.diagnostics
    )


def _line(file: str, diagnostic: Diagnostic, colour: bool) -> str:
    span = diagnostic.span
    place = printable(f"{file}:{span.line}:{span.column}" if span else file)
    level = "warning: " if diagnostic.severity == "warning" else ""
    code = f"[{diagnostic.code}]"
    if colour:
        place = f"\x1b[1m{place}{_RESET}"
        code = f"{_COLOURS[diagnostic.severity]}{code}{_RESET}"
    return f"{place}: {level}{printable(diagnostic.message)} {code}\n"
