import contextlib
import io
import os
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from navguide.app.verify import verify_located
from navguide.cli import hook
from navguide.cli.environment import PREFIX, request
from navguide.core.errors import NavguideError
from tests.support import GUIDE, NAVGUIDE, Folder, block, posix_only

ARGUMENTS = ["verify", "--pre-commit-hook"]
LINES = ["- d/\n  - f\n  - ...", "- link/f", "- file-link", "- é", "- out/"]
TREE = ["d/f", "d/g", "e/f", "e\u0301", "link -> d", "file-link -> e/f", "out -> ../outside"]
places = st.sampled_from(
    ["d", "d/f", "d/g", "e", "e/f", "link", "file-link", "é", "e\u0301", "../outside", "new"]
)


class Hooks(RuleBasedStateMachine):
    """After every change the hook must agree with the full verifier. Each change can be undone,
    so that most steps start from a passing verdict that the hook has recorded."""

    @initialize(lines=st.sets(st.sampled_from(LINES), min_size=3))
    def start(self, lines):
        self.stack = contextlib.ExitStack()
        self.home = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        cache = {"XDG_CACHE_HOME": str(self.home / "cache")}
        self.stack.enter_context(mock.patch.dict(os.environ, cache))
        self.folder = Folder(self.home / "top" / "project")
        self.stack.enter_context(contextlib.chdir(self.folder.path))
        self.lines = sorted(lines)
        self.restore()

    def teardown(self):
        if hasattr(self, "stack"):
            self.stack.close()

    def remove(self, path):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)

    def restore(self):
        for path in [*self.folder.path.iterdir(), self.folder / "../outside"]:
            self.remove(path)
        self.folder.add(*TREE, "../outside/").guide(*self.lines)
        for suffix in ("ROOT", "PATH", "NAME"):
            os.environ.pop(PREFIX + suffix, None)
        assert self.hook_passes()

    def hook_passes(self):
        with contextlib.redirect_stderr(io.TextIOWrapper(io.BytesIO())):
            return hook.run(ARGUMENTS, "pre-commit-hook") == 0

    @rule(place=places, form=st.sampled_from([None, "", "/", "|", " -> e", " -> gone", " -> .."]))
    def replace(self, place, form):
        with contextlib.suppress(OSError):
            self.remove(self.folder / place)
            if form is not None:
                self.folder.add(place + form)

    @rule(line=st.sampled_from(["- new", "- d/g", "- e/"]))
    def edit_the_guide_keeping_its_time(self, line):
        before = (self.folder / GUIDE).stat()
        self.folder.guide(*self.lines, line)
        os.utime(self.folder / GUIDE, ns=(before.st_atime_ns, before.st_mtime_ns))

    @rule(suffix=st.sampled_from(["ROOT", "PATH", "NAME"]), value=st.sampled_from(["d", GUIDE, ""]))
    def set_variable(self, suffix, value):
        os.environ[PREFIX + suffix] = value

    @rule(text=st.sampled_from(["", 'root = "d"', 'guide = "other.md"', "broken"]))
    def write_settings(self, text):
        self.folder.write(".navguide.toml", text).write("other.md", block("- new"))

    @rule(position=st.integers(0, 9999), cut=st.booleans())
    def damage_the_record(self, position, cut):
        for record in self.home.glob("cache/navguide/verdicts/*"):
            data = record.read_bytes()
            at = position % (len(data) + 1)
            record.write_bytes(data[:at] + (b"" if cut else b"\0" + data[at + 1 :]))

    @invariant()
    def agrees(self):
        try:
            passes = not verify_located(request()).diagnostics
        except NavguideError:
            passes = False
        assert self.hook_passes() == passes
        if not passes:
            self.restore()


TestHooks = posix_only(Hooks.TestCase)
Hooks.TestCase.settings = settings(max_examples=40, stateful_step_count=30)


def imports_of_hook(folder):
    done = folder.call(
        sys.executable, "-X", "importtime", NAVGUIDE, "verify", "--post-tool-use-hook"
    )
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@posix_only
def test_what_the_hook_imports(folder):
    folder.add("a").guide("- a")
    assert {"lark", "typer"} & imports_of_hook(folder) == {"lark"}
    assert not {"lark", "json", "typing"} & imports_of_hook(folder.add("added"))
    assert "lark" in imports_of_hook(folder.guide("- added"))


def test_an_unwritable_cache_only_costs_time(folder):
    env = {"XDG_CACHE_HOME": str(folder.add("a").guide("- a") / "a")}
    assert folder.ok("verify", "--post-tool-use-hook", env=env) == ""


def test_a_remembered_verdict_prints_the_same(folder):
    folder.add("a").guide("- a")
    outputs = {folder.ok("verify", "--github-actions-check") for _ in range(2)}
    assert outputs == {"✓ Navigation guide verified\n"}
