import pytest

from navguide.views import Workspace


@pytest.fixture
def desk(folder):
    workspace = Workspace.init(folder.add("papers/a.txt", "papers/b.txt", "papers/c.md") / "desk")
    workspace.map(folder / "papers", "/all")
    return workspace


def names(workspace, path):
    return [each.virtual_path for each in workspace.ls(path)]


def test_several_sources_go_into_a_folder_all_or_none(desk):
    desk.place(["/all/*.txt"], "/text", copy=True)
    assert names(desk, "/text") == ["/text/a.txt", "/text/b.txt"]
    with pytest.raises(ValueError, match="already exists"):
        desk.place(["/all/c.md", "/all/a.txt"], "/text")
    assert len(names(desk, "/all")) == 3
    desk.place(["/all/c.md"], "/text")
    assert "/text/c.md" in names(desk, "/text")


def test_what_is_stale_is_said_and_left(desk, folder):
    assert desk.stale() == {}
    (folder.write("papers/a.txt", "more").add("papers/d") / "papers/b.txt").unlink()
    stale = {"/all/a.txt": "changed", "/all/b.txt": "removed", "/all/d": "added"}
    assert desk.stale() == desk.stale() == stale
