"""A readable log for GitHub Actions, followed by one annotation per fault."""

import os
from collections.abc import Sequence

from navguide.core.diagnostics import Diagnostic, Report
from navguide.core.text import normalized, printable
from navguide.report.locations import repository_path

_EMOJI = {"error": "❌", "warning": "⚠️"}


def render(reports: Sequence[Report], top: str) -> str:
    """Annotations name their files from `top`, since the runner takes them as they are."""
    log = "".join(map(_log, reports))
    located = [(repository_path(each.file, top), each) for each in reports if each.diagnostics]
    annotations = (_annotation(file, fault) for file, each in located for fault in each.diagnostics)
    return guarded(log) + "".join(annotations) if log else ""


def guarded(text: str) -> str:
    """Lines that the runner shows but never obeys, whatever users' text they hold."""
    token = os.urandom(16).hex()
    return f"::stop-commands::{token}\n{text}::{token}::\n"


def _log(report: Report) -> str:
    source = normalized(report.text).split("\n") if report.diagnostics else []
    lines = []
    for each in report.diagnostics:
        place = f"{report.file}:{each.span.line}" if each.span else report.file
        lines.append(f"{place}: {_EMOJI[each.severity]} {each.message} [{each.code}]")
        if each.span and each.span.line <= len(source):
            lines.append(f"    {source[each.span.line - 1][:4096].expandtabs(4)}")
    return "".join(f"{printable(line)}\n" for line in lines)


def _annotation(file: str | None, diagnostic: Diagnostic) -> str:
    properties = {"file": file} if file else {}
    if file and (span := diagnostic.span):
        properties |= {"line": str(span.line), "col": str(span.column)}
        properties["endColumn"] = str(span.end_column)
    properties["title"] = diagnostic.code
    listed = ",".join(
        f"{key}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return f"::{diagnostic.severity} {listed}::{_escaped(diagnostic.message)}\n"


def _escaped(text: str) -> str:
    text = text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    return printable(text).replace("##[", "##\\[")
