"""The commands that say what a repository's cards lack."""

from collections import Counter
from dataclasses import asdict
from typing import Annotated, Literal

from typer import Argument, Option

from navguide.app.cards import Cards
from navguide.cards.audit import LEVELS, Assessment, assess
from navguide.cards.config import CONFIG, read_aliases
from navguide.cards.deck import Deck
from navguide.cards.generate import peer_leftovers
from navguide.cli.commands.cards.shared import cards, opened
from navguide.cli.console import Console
from navguide.cli.environment import request
from navguide.cli.options import ForceOption, OutputOption, RootOption, command
from navguide.core.changes import write_new
from navguide.core.errors import NavguideError
from navguide.report.json import encode

_MAX_SHOWN = 30


def _assessed(found: Cards) -> tuple[list[Assessment], list[str]]:
    from navguide.overview.project import Project

    project = Project(request(root=found.root))
    return found.read(lambda deck: project.with_index(lambda ix: assess(deck, ix), found.options))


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
    assessments, stale = _assessed(opened(console, root))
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
    found = opened(console, root)
    path = found.from_root(file)
    assessments, stale = _assessed(found)
    for each in assessments:
        if each.path == path:
            lines = [f"{path}: {each.status}, score {each.score} ({each.level})"]
            lines += [f"  {reason}" for reason in each.reasons]
            lines += ["  its disposition is stale"] if path in stale else []
            return console.answer(_object(each), lines)
    raise NavguideError(f"'{file}' is not scanned: it is ignored, or {CONFIG} leaves it out")


@command(cards, "doctor")
def doctor(console: Console, root: RootOption = None) -> int:
    """Check the configuration, the cards and the generated files."""
    found = opened(console, root)
    problems: dict[str, str] = {}

    def inspect(deck: Deck) -> None:
        read_aliases(deck.root)
        is_named = deck.config["repositoryId"] != "change-me"
        problems["configuration"] = "" if is_named else f"{CONFIG} sets no repositoryId"
        problems["leftovers"] = (
            "run 'navguide cards migrate --write'" if peer_leftovers(deck) else ""
        )

    try:
        found.read(inspect)
        generation, _ = found.generate(write=False, full=True)
    except NavguideError as error:
        problems["configuration"] = str(error)
    else:
        problems["cards"] = "" if generation else "they have errors; run 'navguide cards check'"
        if generation:
            problems["generated files"] = (
                "run 'navguide cards generate'" if generation.files else ""
            )
    checks = [{"name": name, "ok": not why, "message": why} for name, why in problems.items()]
    ok = not any(problems.values())
    console.answer(
        {"ok": ok, "checks": checks}, (f"{n}: {why or 'ok'}" for n, why in problems.items())
    )
    return 0 if ok else console.failure
