"""The diagnostics object, for programs."""

import json
from collections.abc import Iterable, Mapping

from navguide.core.diagnostics import Diagnostic, PathDiagnostic, Report, details_of


def render(reports: Iterable[Report], extra: Mapping[str, object]) -> str:
    return encode({"diagnostics": as_objects(reports), **extra})


def encode(value: object) -> str:
    # GitHub's runner obeys "##[" anywhere in a line. The escape reads back as the same text.
    return json.dumps(value).replace("##[", "#\\u0023[") + "\n"


def as_objects(reports: Iterable[Report]) -> list[dict[str, object]]:
    return [_object(report.file, each) for report in reports for each in report.diagnostics]


def _object(file: str, diagnostic: Diagnostic) -> dict[str, object]:
    span = diagnostic.span
    return {
        "file": file,
        "line": span and span.line,
        "column": span and span.column,
        "code": diagnostic.code,
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        **({"path": diagnostic.path} if isinstance(diagnostic, PathDiagnostic) else {}),
        **details_of(diagnostic),
    }
