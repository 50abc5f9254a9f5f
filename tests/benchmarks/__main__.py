"""Runs the named benchmarks, or all: python -m tests.benchmarks [NAME…]"""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tests.support import Folder

NAMES = sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"The benchmarks are: {', '.join(NAMES)}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = os.path.join(scratch, "cache")
        print(f"# {name}")
        import_module(f"tests.benchmarks.bench_{name}").run(Folder(scratch))
