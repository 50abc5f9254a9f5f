"""Tells an agent, once and in its own protocol, what it has made false."""

import json
import os
import sys
import time
from typing import Any, NamedTuple

from navguide.agents.hooks import answer
from navguide.cli.hook.cache import VerdictCache
from navguide.cli.hook.session import Fault, Session
from navguide.cli.hook.watch import record_of
from navguide.cli.streams import write_text
from navguide.core.disk import Disk
from navguide.core.errors import NavguideError, reason
from navguide.core.locks import locked
from navguide.core.paths import within
from navguide.core.text import counted, printable

_MAX_FAULTS, _MAX_CHARACTERS = 20, 3600


class Occasion(NamedTuple):
    agent: str
    moment: str
    top: str
    session_file: str


class _News(NamedTuple):
    fault: Fault
    severity: str
    line: str
    is_repairable: bool


def tell(occasion: Occasion, cache: VerdictCache, moved: list[tuple[Any, str]] | None) -> int:
    """`moved` has renames that are already certain, which spares the full check."""
    try:
        with locked(occasion.top):
            session = Session(occasion.top, occasion.session_file)
            news = _of_renames(moved or [], occasion.top)
            if news:
                cache.forget()  # The next step checks everything, and tells whatever else broke.
            else:
                news = _of_lint(occasion, session, cache)
            untold = [each for each in news if each.fault not in session.told]
            session.told |= {each.fault: occasion.moment for each in untold}
            session.save()
    except (NavguideError, OSError) as error:
        # To an agent, 1 is a hook's own trouble: the user sees it, and the work goes on.
        cause = reason(error) if isinstance(error, OSError) else str(error)
        write_text(sys.stderr, f"navguide: {printable(cause)}\n")
        return 1
    if untold:
        write_text(
            sys.stdout, json.dumps(answer(occasion.agent, occasion.moment, _text(untold))) + "\n"
        )
    return 0


def _of_renames(moved: list[tuple[Any, str]], top: str) -> list[_News]:
    news = []
    for (file, line, column, text), path in moved:
        said = f"{file}:{line}:{column}: `{text}` became `{within(top, path)}` in the working tree"
        news.append(_News((file, "missing-path", text), "error", f"{said} [missing-path]", True))
    return news


def _of_lint(occasion: Occasion, session: Session, cache: VerdictCache) -> list[_News]:
    from navguide.app.earlier import identity
    from navguide.app.lint import Query, lint
    from navguide.core.diagnostics import details_of
    from navguide.repo.locate import Request
    from navguide.report.text import line_of

    is_step, began = occasion.moment != "stop", time.time_ns()
    request = Request(root=occasion.top)
    since = session.base if os.path.exists(os.path.join(occasion.top, ".git")) else None
    result = lint(Query(request, since=since, only_errors=is_step))
    news = []
    for report in result.reports:
        file = within(occasion.top, os.path.abspath(report.file)) or report.file
        for each in report.diagnostics:
            if each.severity == "error" or not is_step:
                line = line_of(file, each, colour=False).rstrip("\n")
                news.append(
                    _News(
                        (file, *identity(each)),
                        each.severity,
                        line,
                        "replacement" in details_of(each),
                    )
                )
    # A mended fault is news again if it comes back. A step cannot see all that a stop does.
    present = {each.fault for each in news}
    unseen = {fault for fault, moment in session.told.items() if is_step and moment == "stop"}
    session.told = {
        fault: session.told[fault] for fault in session.told.keys() & (present | unseen)
    }
    if is_step:
        if since is None and not os.path.exists(occasion.session_file):
            # Without git, what is wrong at first sight is taken to be old.
            session.told = {e.fault: "step" for e in news if e.fault[0] not in result.guides}
        cache.save(
            Disk(),
            record_of(request.disk_reads, began, result.mentions, is_clean=not news),
            may_grow=False,
        )
    return news


def _text(news: list[_News]) -> str:
    lines, room = [], _MAX_CHARACTERS
    for each in sorted(news, key=lambda each: each.severity != "error")[:_MAX_FAULTS]:
        if room > 0:
            lines.append(printable(each.line)[:room])
            room -= len(each.line) + 1
    if rest := len(news) - len(lines):
        lines.append(f"and {counted(rest, 'more fault')}, which `navguide lint` lists")
    repairable = sum(each.is_repairable for each in news)
    advice = "Run `navguide lint --fix`" if repairable else "Correct those lines"
    advice += ", and correct the rest by hand" * (0 < repairable < len(news))
    return "\n".join(["Documents that agents rely on are now wrong:", *lines, f"{advice}."])
