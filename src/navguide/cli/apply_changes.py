"""`--check`, `--diff` and writing, the same for every command that changes files."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from navguide.cli.console import Console
from navguide.core.changes import Change, NotOurs, WouldChange, apply_changes, effective
from navguide.core.diagnostics import Report
from navguide.core.text import counted, printable
from navguide.repo.locate import display_path

_MAX_NAMED = 24


def apply_or_preview(
    console: Console,
    changes: Iterable[Change],
    *,
    check: bool,
    diff: bool,
    force: bool = False,
    reports: Sequence[Report] = (),
    extra: Mapping[str, object] = {},
) -> int:
    """`reports` holds the faults that remain after the changes."""
    pending = effective(changes)
    if not (check or diff or force) and (foreign := [each for each in pending if each.needs_force]):
        refusals = [Report(display_path(each.path), (NotOurs(None),)) for each in foreign]
        return console.report(refusals, extra={**extra, "changed": []})
    result = carry_out(console, pending, write=not (check or diff), diff=diff)
    if check:
        notices = (Report(display_path(e.path), (WouldChange(None, e.verb),)) for e in pending)
        reports = [*notices, *reports]
    return console.report(reports, extra={**result, **extra})


def carry_out(
    console: Console, pending: list[Change], *, write: bool, diff: bool
) -> dict[str, object]:
    """Gives what the JSON says of the changes."""
    names = [display_path(change.path) for change in pending]
    result: dict[str, object] = {"changed": names}
    if diff:
        patch = "".join(map(Change.diff, pending, map(printable, names)))
        result["diff"] = patch
        if console.format == "text":
            console.emit(_for_reading(patch) if sys.stdout.isatty() else patch)
    if write:
        apply_changes(pending)
        tell = console.say if len(pending) <= _MAX_NAMED else console.note
        for name, change in zip(names, pending, strict=True):
            tell(f"{change.verb} {name}")
        if len(pending) > _MAX_NAMED:
            verbs = Counter(change.verb for change in pending)
            console.say(", ".join(f"{verb} {counted(n, 'file')}" for verb, n in verbs.items()))
    return result


def _for_reading(patch: str) -> str:
    lines = patch.replace("\r\n", "\n").split("\n")
    return "\n".join(printable(line.expandtabs()) for line in lines)
