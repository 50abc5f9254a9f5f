import os

import pytest

from tests.support import linux_only, obeying_permissions, posix_only


@pytest.fixture
def desk(folder):
    folder.add("papers/in/a.txt", "private/a.txt").ok("view", "init", "desk")
    folder.ok("view", "-w", "desk", "map", "papers", "/all")
    return folder.sub("desk")


def edit(desk, how):
    copy = desk / "all/in/a.txt"
    copy.chmod(0o644)
    if how == "replaced":
        copy.unlink()
    copy.write_text("my own work")
    copy.chmod(0o444)


@pytest.mark.parametrize("how", ["replaced", "edited"])
def test_refresh_restores_a_copy_and_keeps_what_was_there(desk, how):
    edit(desk, how)
    done = desk.run("view", "refresh")
    assert (done.returncode, desk.read("all/in/a.txt")) == (0, "This is papers/in/a.txt.\n")
    assert desk.read(done.stderr.split("'")[-2]) == "my own work"


@pytest.mark.parametrize("how", ["replaced", "edited"])
def test_unmap_leaves_an_edited_copy(desk, how):
    edit(desk, how)
    desk.ok("view", "unmap", "/all")
    assert desk.read("all/in/a.txt") == "my own work"


@posix_only
@pytest.mark.parametrize(("name", "target"), [("in/a.txt", "private/a.txt"), ("in", "private")])
def test_a_link_in_place_of_a_source_is_not_followed(desk, folder, name, target):
    os.rename(folder / "papers" / name, folder / "elsewhere")
    (folder / "papers" / name).symlink_to(folder / target)
    done = desk.run("view", "cat", "/all/in/a.txt")
    assert (done.returncode, done.stdout, "a link" in done.stderr) == (1, "", True)


@linux_only
def test_a_read_only_view_can_be_read(desk):
    for path in (*(desk / ".navguide-view").iterdir(), desk / ".navguide-view"):
        path.chmod(0o555)
    for line in ("status", "cat /all/in/a.txt", "ls", "snapshot list"):
        desk.ok("view", *line.split(), preexec_fn=obeying_permissions)
