import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from navguide import NavguideError
from navguide.search import corpus
from tests.support import NAVGUIDE, linux_only

CARD = "# llmnav/1 file\n# id=pay.core\n# role=Takes payments.\n# stability=contract\n# /llmnav\n"


@pytest.mark.parametrize(
    ("write", "check"),
    [("map build", "map validate"), ("cards generate", "cards generate --check")],
)
def test_a_changed_byte_in_the_cache_is_noticed(folder, write, check):
    folder.write("pay/a.py", CARD).ok(*write.split())
    (store,) = Path(os.environ["XDG_CACHE_HOME"]).rglob("*.sqlite")
    assert b"Takes payments" in store.read_bytes()
    store.write_bytes(store.read_bytes().replace(b"Takes payments", b"Fakes payments"))
    folder.ok(*check.split())


@pytest.mark.parametrize("engine", ["fts9(terms)", "fts5(terms, tokenize='unicode61 unknown 2')"])
def test_an_sqlite_that_lacks_a_feature_is_named(monkeypatch, engine):
    monkeypatch.setattr(corpus, "_ENGINE", engine)
    with pytest.raises(NavguideError, match=r"needs SQLite 3\.27 or later with FTS5"):
        corpus.Corpus(["body"])


@linux_only
@pytest.mark.skipif(os.cpu_count() == 1, reason="there are no workers")
def test_ctrl_c_while_the_workers_start(folder):
    for number in range(400):
        folder.write(f"{number}.py", "def f(): ...\n" * 2000)
    line = {"cwd": folder.path, "stderr": subprocess.PIPE, "start_new_session": True}
    # A suite started as a background job ignores Ctrl-C, and its children would too.
    line["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen([NAVGUIDE, "find", "f"], **line)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while process.poll() is None and len(children.read_text().split()) < 2:
        time.sleep(0.005)
    time.sleep(0.08)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
