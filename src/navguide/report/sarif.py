"""SARIF 2.1.0, for code scanning."""

import inspect
import os
from collections.abc import Sequence
from urllib.parse import quote

from navguide import __version__
from navguide.core.diagnostics import Diagnostic, Report, at
from navguide.report.json import encode


def render(reports: Sequence[Report], top: str) -> str:
    """File names are given relative to `top`, the repository's directory."""
    kinds = {each.code: type(each) for report in reports for each in report.diagnostics}
    driver = {
        "name": "navguide",
        "version": __version__,
        "rules": [_rule(code, kinds[code]) for code in sorted(kinds)],
    }
    results = [
        _result(os.path.relpath(report.file, top), each)
        for report in reports
        for each in report.diagnostics
    ]
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return encode({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _rule(code: str, kind: type[Diagnostic]) -> dict[str, object]:
    entry = {"text": " ".join((inspect.getdoc(kind) or code).split())}
    return {"id": code, "shortDescription": entry, "fullDescription": entry, "help": entry}


def _result(file: str, diagnostic: Diagnostic) -> dict[str, object]:
    span = diagnostic.span or at(1)
    region = {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": span.line,
        "endColumn": span.end_column,
    }
    uri = quote(os.fsencode(file.replace(os.sep, "/")))
    # In a SARIF message, square brackets make a link.
    text = diagnostic.message.replace("[", "\\[").replace("]", "\\]")
    return {
        "ruleId": diagnostic.code,
        "level": diagnostic.severity,
        "message": {"text": text},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }
