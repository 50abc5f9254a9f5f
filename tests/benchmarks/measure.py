"""Whole processes, run in turns so that a busy machine slows the baseline as much as us."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from tests.support import CHECKOUT

SHARED = Path(os.environ.get("BENCHMARK_DATA", CHECKOUT.parent / "shared"))

# A child's peak memory starts at its parent's size, so a small process must be that parent.
_TIMER = """
import os, sys, time
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ,
                        file_actions=[(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)])
_, status, used = os.wait4(child, 0)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, status)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float = 0
    mebibytes: float = 0


def process(folder, *command, stdin="", before=lambda: None, fails=False):
    """A job for `in_turns`. `before` is not timed."""

    def job():
        before()
        line = [sys.executable, "-S", "-c", _TIMER, *map(str, command)]
        done = subprocess.run(line, cwd=folder.path, input=stdin, capture_output=True, text=True)
        *figures, status = map(float, done.stdout.split())
        assert bool(status) == fails, (command, done.stderr[-2000:])
        return Cost(*figures)

    return job


def timed(action):
    def job():
        start = time.perf_counter()
        action()
        return Cost(time.perf_counter() - start)

    return job


def in_turns(*jobs, rounds, warm=True):
    """Each job's median times and highest peak memory."""
    runs = [[job() for job in jobs] for _ in range(rounds + warm)][warm:]
    return [
        Cost(
            median(cost.seconds for cost in costs),
            median(cost.cpu_seconds for cost in costs),
            max(cost.mebibytes for cost in costs),
        )
        for costs in zip(*runs, strict=True)
    ]


def compare(label, ours, baseline, target=None):
    ratio = ours.seconds / baseline.seconds
    verdict = f"; target {target}×, {'met' if ratio <= target else 'MISSED'}" if target else ""
    memory = f", {ours.mebibytes:.0f} MiB" if ours.mebibytes else ""
    times = f"{ours.seconds * 1000:.1f} ms against {baseline.seconds * 1000:.1f} ms{memory}"
    print(f"{label}: {ratio:.2f}× ({times}){verdict}", flush=True)


def needs(path):
    if not path.exists():
        sys.exit(f"This benchmark needs {path}; BENCHMARK_DATA names the folder of outside data.")
    return path


def fill(folder, directories, files):
    """A two-level tree, and its guide with a comment on every line."""
    lines = []
    for directory in range(directories):
        inner = folder.sub(f"package_{directory}")
        lines.append(f"- package_{directory}/ # Everything about part {directory}")
        for file in range(files):
            (inner / f"module_{directory}_{file}.py").touch()
            lines.append(f"  - module_{directory}_{file}.py # Handles case {file} of that part")
    return folder.guide(*lines)
