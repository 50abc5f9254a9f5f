import os
import shutil
import tempfile
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from navguide.views import Workspace
from tests.support import Folder

pick = st.integers(0, 99)


def among(items, index):
    return sorted(items)[index % len(items)] if items else None


class Views(RuleBasedStateMachine):
    """The model maps each virtual path to its source; a folder's source is None or a directory."""

    def __init__(self):
        super().__init__()
        self.home = Folder(tempfile.mkdtemp())
        self.source = self.home.sub("source").add("a", "d/b", "d/e/c")
        self.originals = self.source.files()
        self.desk = Workspace.init(self.home / "desk")
        self.desk.map(self.source.path, "/m")
        self.files = {f"/m/{name}": name for name in self.originals}
        self.folders = {"/m": "", "/m/d": "d/", "/m/d/e": "d/e/"}
        self.names = (f"n{number}" for number in count())

    def teardown(self):
        shutil.rmtree(self.home.path, ignore_errors=True)

    def below(self, table, top):
        return {path: value for path, value in table.items() if f"{path}/".startswith(f"{top}/")}

    @rule(which=pick, where=pick, keep=st.booleans())
    def move_or_copy(self, which, where, keep):
        if old := among([*self.files, *self.folders], which):
            homes = {"", *self.folders} - set(self.below(self.folders, old))
            new = f"{among(homes, where)}/{next(self.names)}"
            (self.desk.cp if keep else self.desk.mv)(old, new)
            for table in (self.files, self.folders):
                for path, value in self.below(table, old).items():
                    table[new + path[len(old) :]] = value if keep else table.pop(path)

    @rule(where=pick)
    def make_folder(self, where):
        path = f"{among({'', *self.folders}, where)}/{next(self.names)}"
        self.desk.mkdir(path)
        self.folders[path] = None

    @rule(which=pick)
    def remove(self, which):
        if top := among({*self.files, *self.folders} - {"/m"}, which):
            self.desk.rmdir(top, recursive=True)
            for table in (self.files, self.folders):
                for path in self.below(table, top):
                    del table[path]

    @rule(home=st.sampled_from(["", "d/", "d/e/"]))
    def create_source(self, home):
        name = next(self.names)
        self.originals[home + name] = (
            self.source.write(home + name, name) / (home + name)
        ).read_bytes()
        self.files |= {f"{p}/{name}": home + name for p, s in self.folders.items() if s == home}
        self.desk.refresh()

    @rule(which=pick, delete=st.booleans())
    def edit_or_delete_source(self, which, delete):
        if name := among(self.originals, which):
            if delete:
                (self.source / name).unlink()
                del self.originals[name]
                self.files = {path: each for path, each in self.files.items() if each != name}
            else:
                self.originals[name] = next(self.names).encode()
                self.source.write(name, self.originals[name])
            self.desk.refresh()

    @rule(which=pick)
    def lose_a_copy(self, which):
        if path := among(self.files, which):
            os.chmod(self.desk.path + path, 0o600)
            os.unlink(self.desk.path + path)
            assert self.desk.refresh().refreshed == 1

    @invariant()
    def matches(self):
        on_disk = {
            f"/{n}": data for n, data in self.home.sub("desk").files().items() if n[0] != "."
        }
        assert on_disk == {path: self.originals[name] for path, name in self.files.items()}
        assert self.desk.rglob("**") == sorted([*self.files, *self.folders])
        assert self.source.files() == self.originals


TestViews = Views.TestCase
TestViews.settings = settings(max_examples=30, stateful_step_count=20)
