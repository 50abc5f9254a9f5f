"""The commands that say what a repository's cards lack."""

from collections import Counter
from dataclasses import asdict
from typing import Annotated, Literal

from typer import Argument, Option

from navguide.app import card_review
from navguide.app.card_review import LEVELS, Assessment
from navguide.cli.commands.cards.shared import cards, opened
from navguide.cli.console import Console
from navguide.cli.options import ForceOption, OutputOption, RootOption, command
from navguide.core.changes import write_new
from navguide.report.json import encode

_MAX_SHOWN = 30


def _object(assessment: Assessment) -> dict[str, object]:
    return {**asdict(assessment), "level": assessment.level}


@command(cards, "audit")
def audit(
    console: Console,
    summary: Annotated[bool, Option("--summary", help="Print only the counts.")] = False,
    output: OutputOption = None,
    fail_on: Annotated[
        Literal["none", "high", "medium", "low"], Option(help="Fail on a candidate this strong.")
    ] = "none",
    root: RootOption = None,
    force: ForceOption = False,
) -> int:
    """Rank the files that most deserve a card."""
    assessments, stale = card_review.audit(opened(console, root))
    candidates = [each for each in assessments if each.status == "candidate"]
    counts = dict.fromkeys(LEVELS, 0) | Counter(each.level for each in candidates)
    brief = {"counts": counts, "stale_dispositions": stale}
    full = {**brief, "candidates": list(map(_object, candidates))}
    if output:
        write_new(output, encode(full).encode(), force=force)
    listed = (
        [] if summary else candidates if console.level == "verbose" else candidates[:_MAX_SHOWN]
    )
    lines = [f"{e.level:6} {e.score:3} {e.path}  ({'; '.join(e.reasons)})" for e in listed]
    lines += [f"stale disposition: {path}" for path in stale]
    lines.append(", ".join(f"{count} {level}" for level, count in counts.items()))
    console.answer(brief if summary else full, lines)
    fails = fail_on != "none" and any(each.score >= LEVELS[fail_on] for each in candidates)
    return console.failure if fails else 0


@command(cards, "explain")
def explain(
    console: Console, file: Annotated[str, Argument(metavar="FILE")], root: RootOption = None
) -> int:
    """Say why a file is, or is not, a candidate for a card."""
    found, is_stale = card_review.explain(opened(console, root), file)
    lines = [f"{found.path}: {found.status}, score {found.score} ({found.level})"]
    lines += [f"  {reason}" for reason in found.reasons]
    return console.answer(_object(found), lines + ["  its disposition is stale"] * is_stale)


@command(cards, "doctor")
def doctor(console: Console, root: RootOption = None) -> int:
    """Check the configuration, the cards and the generated files."""
    problems = card_review.diagnose(opened(console, root))
    checks = [{"name": name, "ok": not why, "message": why} for name, why in problems.items()]
    ok = not any(problems.values())
    console.answer(
        {"ok": ok, "checks": checks}, (f"{n}: {why or 'ok'}" for n, why in problems.items())
    )
    return 0 if ok else console.failure
