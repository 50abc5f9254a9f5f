"""Tells an agent what a tool could not read."""

from collections.abc import Iterable

from navguide.core.diagnostics import Report
from navguide.core.faults import SkippedPath
from navguide.report.json import as_objects

_MAX_WARNINGS = 5


def as_member(skipped: Iterable[SkippedPath]) -> dict[str, object]:
    found = as_objects([Report(".", tuple(dict.fromkeys(skipped))[:_MAX_WARNINGS])])
    return {"diagnostics": found} if found else {}
