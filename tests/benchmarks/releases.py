"""Real source trees, fetched with pip and kept in the temporary directory."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support import Folder

KEPT = Path(tempfile.gettempdir()) / "navguide-benchmarks"


def wheel(requirement):
    target = KEPT / requirement
    if not target.exists():
        options = ["--quiet", "--no-deps", "--no-compile", "--target", target]
        subprocess.run([sys.executable, "-m", "pip", "install", *options, requirement], check=True)
    return Folder(target)


def sdist(name, version):
    target = KEPT / f"{name}-{version}-source"
    if not target.exists():
        options = ["--quiet", "--no-deps", "--no-binary", name, "--dest", target]
        line = [sys.executable, "-m", "pip", "download", *options, f"{name}=={version}"]
        subprocess.run(line, check=True)
        subprocess.run(["tar", "xf", *target.glob("*.tar.gz")], cwd=target, check=True)
    return Folder(next(path for path in target.iterdir() if path.is_dir()))
