from tests.benchmarks.measure import compare, fill, in_turns, process
from tests.support import NAVGUIDE


def run(scratch):
    """A guide and a drawn tree with the same 100 entries, in a repository of 10,000 files."""
    fill(scratch, 100, 100).guide(*(f"- package_{n}/ # Part {n}" for n in range(100)))
    rows = "".join(f"├── package_{n}/  # Part {n}\n" for n in range(100))
    scratch.write("README.md", f"# Layout\n\n```\n.\n{rows}```\n").git("init")
    verify, scan = in_turns(
        process(scratch, NAVGUIDE, "verify"), process(scratch, NAVGUIDE, "scan"), rounds=9
    )
    compare("scan, 10,000 files / verify", scan, verify, 3)
