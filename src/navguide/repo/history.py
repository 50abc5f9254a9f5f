"""What git knows of where files went: in commits, in the index, and in the working tree."""

import os
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from navguide.core.paths import ancestors, parent_of
from navguide.repo.git import Git, GitError

_MAX_COMMITS = 5000
_AS_RENAMES = ("-z", "--raw", "--no-abbrev", "--relative", "-M", "-l5000", "--diff-filter=ADR")
_LOG = ("log", "--no-show-signature", "--topo-order", "--root", "--format=%x01%H")


@dataclass(slots=True)
class Step:
    """One commit, or what is staged, or what is not."""

    moved: dict[str, str] = field(default_factory=dict)
    added: set[str] = field(default_factory=set)
    deleted: set[str] = field(default_factory=set)


class History:
    """Steps in the order in which they happened, with paths relative to the root."""

    def __init__(self, steps: Sequence[Step] = ()) -> None:
        self._steps = steps
        self._departures: defaultdict[str, list[int]] = defaultdict(list)
        self._last_to_leave: dict[str, tuple[int, list[str]]] = {}
        self._last_arrival: dict[str, int] = {}
        for index, step in enumerate(steps):
            for path in step.added:
                self._last_arrival |= dict.fromkeys([*ancestors(path), path], index)
            for path in (*step.moved, *step.deleted):
                self._departures[path].append(index)
                for directory in ancestors(path):
                    if self._last_to_leave.get(directory, (None,))[0] != index:
                        self._last_to_leave[directory] = (index, [])
                    self._last_to_leave[directory][1].append(path)

    def trail(self, path: str, since: int | None = None) -> list[str]:
        """Each later name of the file that last left this path."""
        departures = self._departures.get(path, [])
        index = departures[-1] if since is None and departures else since
        names = []
        while index is not None and path in self._steps[index].moved:
            path = self._steps[index].moved[path]
            names.append(path)
            index = next((i for i in self._departures.get(path, []) if i > index), None)
        return names

    def successors(self, directory: str) -> list[Counter[str]]:
        """Where a directory's last files went: votes after one move, after two, and so on."""
        index, paths = self._last_to_leave.get(directory, (0, []))
        trails = {path: trail for path in paths if (trail := self.trail(path, index))}
        if len(trails) * 3 < len(paths):  # It was deleted, and a few files were saved.
            return []
        return [
            Counter(
                _home(t[min(hop, len(t) - 1)], path[len(directory) :]) for path, t in trails.items()
            )
            for hop in range(max(map(len, trails.values()), default=0))
        ]

    def could_replace(self, path: str, candidate: str) -> bool:
        """False if git saw the path go while the candidate was already there."""
        left = self._departures.get(path, [None])[-1]
        if left is None:
            left = self._last_to_leave.get(path, (None,))[0]
        return left is None or self._last_arrival.get(candidate, -1) >= left


def _home(path: str, inside: str) -> str:
    """The directory that holds `path` as the old one held `inside`, which starts with "/"."""
    return path.removesuffix(inside) if path.endswith(inside) else parent_of(path)


def read_history(git: Git, vanished: Iterable[str]) -> History:
    """Every step since the first of these paths went. Empty outside a repository."""
    steps: list[Step] = []
    with suppress(GitError):  # There may be no commit yet.
        steps += _commits(git, list(vanished))
    with suppress(GitError):
        steps += _steps(git.run("diff", "--cached", *_AS_RENAMES))
        steps += _steps(_working_tree_changes(git))
    return History(steps)


def _commits(git: Git, vanished: list[str]) -> Iterator[Step]:
    if not vanished:
        return
    wanted = "".join(f":(literal){path}\n" for path in vanished)
    options = ("--full-history", "--no-renames", "--diff-filter=D", "-s", "--stdin")
    deletions = git.run(*_LOG, *options, stdin=os.fsencode(f"HEAD\n--\n{wanted}")).split()
    if deletions:
        span = (f"--max-count={_MAX_COMMITS}", "HEAD", "--not", f"{deletions[-1][1:].decode()}^@")
        yield from _steps(git.run(*_LOG, "--reverse", *_AS_RENAMES, *span, "--"))


def _working_tree_changes(git: Git) -> bytes:
    """Git pairs a plain `mv` only with files it knows of, so a scratch index learns of them all."""
    index, objects = (
        os.path.abspath(os.path.join(git.directory, git.line("rev-parse", "--git-path", name)))
        for name in ("index", "objects")
    )
    with tempfile.TemporaryDirectory() as scratch:
        variables = {
            "GIT_INDEX_FILE": os.path.join(scratch, "index"),
            "GIT_OBJECT_DIRECTORY": scratch,
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": objects,
        }
        with suppress(FileNotFoundError):
            shutil.copy2(index, variables["GIT_INDEX_FILE"])
        with suppress(GitError):  # An inner repository without a commit cannot be added.
            options = ("--intent-to-add", "--ignore-removal", "--ignore-errors")
            git.run("-c", "core.splitIndex=false", "add", *options, ".", variables=variables)
        return git.run("diff", *_AS_RENAMES, variables=variables)


def _steps(output: bytes) -> Iterator[Step]:
    step = Step()
    twins: defaultdict[str, list[str]] = defaultdict(list)
    records = iter([*os.fsdecode(output).split("\0")[:-1], "\x01"])
    for record in records:
        header = record.strip()
        if header.startswith("\x01"):
            for sources in twins.values():
                step.moved |= _paired_by_name(sources, [step.moved[each] for each in sources])
            yield step
            step, twins = Step(), defaultdict(list)
        elif header.startswith(":"):
            _, _, content, _, status = header.split()
            path = next(records)
            if status.startswith("R"):
                step.moved[path] = next(records)
                twins[content].append(path)
            else:
                (step.added if status == "A" else step.deleted).add(path)


def _paired_by_name(sources: list[str], targets: list[str]) -> dict[str, str]:
    """Git pairs files of equal content, such as empty ones, almost at random."""
    pairs: dict[str, str] = {}
    for length in range(max(path.count("/") for path in sources) + 1, -1, -1):
        waiting: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        taken = set(pairs.values())
        for target in reversed(targets):
            if target not in taken:
                waiting[tuple(target.split("/")[::-1][:length])].append(target)
        for source in sources:
            if source not in pairs and (alike := waiting[tuple(source.split("/")[::-1][:length])]):
                pairs[source] = alike.pop()
    return pairs
