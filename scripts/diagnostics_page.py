"""Writes the tables of codes in docs/diagnostics.md from the files in navguide/explanations."""

from pathlib import Path

from navguide.explanations.model import explain
from navguide.explanations.registry import TOPICS, explanation_files

TARGET = Path(__file__).resolve().parent.parent / "docs/diagnostics.md"
MARKER = "<!-- scripts/diagnostics_page.py writes the rest of this page. -->\n"


def render() -> str:
    rows = dict.fromkeys(TOPICS.values(), "")
    for entry in map(explain, explanation_files()):
        rows[entry.topic] += f"| `{entry.code}` | {entry.severity} | {entry.summary} |\n"
    tables = "".join(
        f"\n### {topic}\n\n| Code | Severity | Meaning |\n|---|---|---|\n{body}"
        for topic, body in rows.items()
    )
    return TARGET.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER + tables


if __name__ == "__main__":
    TARGET.write_text(render(), encoding="utf-8", newline="\n")
