"""Writes the table in docs/diagnostics.md from the docstrings of the fault types."""

import inspect
import pkgutil
from importlib import import_module
from pathlib import Path

import navguide

TARGET = Path(__file__).resolve().parent.parent / "docs/diagnostics.md"
HEADER = "| Code | Meaning |\n|---|---|\n"


def render() -> str:
    entries = {}
    for found in pkgutil.walk_packages(navguide.__path__, "navguide."):
        for _, kind in inspect.getmembers(import_module(found.name), inspect.isclass):
            if issubclass(kind, navguide.Diagnostic) and hasattr(kind, "code"):
                entries[kind.code] = " ".join(kind.__doc__.split())
    rows = "".join(f"| `{code}` | {entries[code]} |\n" for code in sorted(entries))
    return TARGET.read_text(encoding="utf-8").partition(HEADER)[0] + HEADER + rows


if __name__ == "__main__":
    TARGET.write_text(render(), encoding="utf-8", newline="\n")
