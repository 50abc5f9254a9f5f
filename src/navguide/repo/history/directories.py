"""When a directory went, and where. Git records only files, so theirs are the evidence."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from navguide.core.paths import ancestors, below, name_of, parent_of
from navguide.repo.history.files import Step, Successor, home_of
from navguide.repo.history.timeline import History

_RECENT_SECONDS = 30 * 24 * 3600
_MAX_STEPS = 40
_NEARLY_ALL = 0.8
_LEAST_SHARE_OF_HOME = 1 / 3
"""Of the new home's files, those that came. With fewer, its description would not fit there."""


class Removal(NamedTuple):
    position: int
    departures: dict[int, list[str]]
    """By position, the files that left in the last month, or since the last one came."""


def removals(history: History, directory: str, *, is_gone: bool) -> list[Removal]:
    """Each time that the directory lost its last file."""
    steps: defaultdict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for path in history.paths_below(directory):
        for position, went in history.events(path):
            steps[position][went].append(path)
    found = []
    held: set[str] = set()
    departures: dict[int, list[str]] = {}
    last_arrival = -1
    for position, (came, left) in sorted(steps.items()):
        held.update(came)
        held.difference_update(left)
        last_arrival = position if came else last_arrival
        if left:
            departures[position] = left
        if left and (not held or (is_gone and position == max(steps))):
            recent = history.time(position) - _RECENT_SECONDS
            kept = [e for e in departures if e > last_arrival or history.time(e) >= recent]
            found.append(Removal(position, {e: departures[e] for e in kept[-_MAX_STEPS:]}))
            departures = {}
    return found


def successor(
    history: History, directory: str, removal: Removal, step: Callable[[int, str], Step]
) -> Successor:
    """The one place that got most of the files, in the last step and over all."""
    moves: dict[str, str] = {}
    steps: dict[str, Step] = {}
    for position, paths in removal.departures.items():
        current = step(position, paths[0])
        went = current.destinations(directory, paths).items()
        moves |= {old: new for old, new in went if below(directory, new) is None}
        steps |= dict.fromkeys(paths, current)
    last = removal.departures[removal.position]
    last_moves = {path: moves[path] for path in last if path in moves}
    last_home = _majority(directory, last_moves, len(last))
    leavers = len({*moves, *last})
    home = _majority(directory, moves, leavers)
    if home is None and last_home and len(last_moves) * 2 >= leavers:
        home = last_home if name_of(last_home) == name_of(directory) else None

    if home and last_home in (home, None) and below(home, directory) is None:
        voters = [old for old, new in moves.items() if below(home, new) is not None]
        busiest = Counter(steps[old] for old in voters).most_common(1)[0][0]
        voters_there = [old for old in voters if steps[old] is busiest]
        others = _other_files(history, home, removal.position, set(moves.values()))
        is_main_part = len(voters) >= _LEAST_SHARE_OF_HOME * (len(voters) + others)
        is_namesake = name_of(home) == name_of(directory)
        if (is_main_part or is_namesake) and busiest.is_convincing(directory, home, voters_there):
            return Successor(home)
    homes = Counter(home_of(directory, old, new) or parent_of(new) for old, new in moves.items())
    candidates = tuple(each for each, _ in homes.most_common() if below(each, directory) is None)
    is_blind = any(path in history.diff(removal.position, last[0]).unpaired for path in last)
    return Successor(None, candidates=candidates, is_blind=is_blind)


def _majority(directory: str, moves: dict[str, str], total: int) -> str | None:
    """Where most files kept their layout; or else the deepest directory with nearly all."""
    homes = Counter(home_of(directory, old, new) for old, new in moves.items())
    for home, votes in homes.most_common(1):
        if votes * 2 > total:
            return home
    holders = Counter(each for new in moves.values() for each in ancestors(new))
    return max((e for e in holders if holders[e] >= _NEARLY_ALL * total), key=len, default=None)


def _other_files(history: History, home: str, position: int, moved: set[str]) -> int:
    """How many files from elsewhere the new home had once the move was done."""
    others = (each for each in history.paths_below(home) if each not in moved)
    renamed = set(history.diff(position, "").renamed.values())
    return sum(history.held(each, position) or each in renamed for each in others)
