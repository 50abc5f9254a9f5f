"""A Claude Code hook: formats and lints the Python file that was just edited.

It does nothing where `python scripts/dev.py lint` has not yet installed ruff.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

PROGRAMS = (
    Path(__file__).resolve().parent.parent / ".venv" / ("Scripts" if os.name == "nt" else "bin")
)


def main() -> int:
    ruff = shutil.which("ruff", path=PROGRAMS)
    path = json.load(sys.stdin).get("tool_input", {}).get("file_path", "")
    if not (ruff and path.endswith(".py") and os.path.isfile(path)):
        return 0
    subprocess.call([ruff, "format", "--quiet", "--", path], stdout=sys.stderr)
    # Status 2 hands the findings to the agent.
    return 2 if subprocess.call([ruff, "check", "--quiet", "--", path], stdout=sys.stderr) else 0


if __name__ == "__main__":
    sys.exit(main())
