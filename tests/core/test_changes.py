import pytest

from navguide import NavguideError
from navguide.core.changes import Change, apply_changes, current_content
from tests.support import posix_only


@posix_only
def test_a_write_keeps_the_mode_and_the_link(folder):
    folder.write("real", "old").add("link -> real")
    (folder / "real").chmod(0o640)
    apply_changes([Change(str(folder / "link"), b"old", b"new", root=str(folder.path))])
    assert folder.files() == {"real": b"new", "link": b"new"}
    assert (folder / "link").is_symlink()
    assert (folder / "real").stat().st_mode & 0o777 == 0o640


def test_nothing_is_written_if_a_file_changed_meanwhile(folder):
    folder.write("a", "a").write("b", "theirs")
    with pytest.raises(NavguideError, match="changed meanwhile"):
        apply_changes(
            [
                Change(str(folder / "a"), b"a", b"A", root=str(folder.path)),
                Change(str(folder / "b"), b"b", b"B", root=str(folder.path)),
            ]
        )
    assert folder.files() == {"a": b"a", "b": b"theirs"}


def test_git_can_apply_a_diff(repo):
    before, after = b"one\r\ntwo\x0c\r\nend", b"one\r\n2\r\nend\n"
    repo.write("f", before).write("patch", Change("f", before, after, root=".").diff("f"))
    repo.git("apply", "patch")
    assert (repo / "f").read_bytes() == after


def test_a_file_is_checked_again_just_before_it_is_replaced(folder):
    class Late(Change):
        @property
        def after(self):  # Read once the first checks have passed.
            folder.write("b", "a note")
            return b"A"

        @after.setter
        def after(self, value):
            pass

    folder.write("a", "a").write("b", "b")
    with pytest.raises(NavguideError, match="changed meanwhile"):
        apply_changes(
            [
                Late(str(folder / "a"), b"a", None, root=str(folder.path)),
                Change(str(folder / "b"), b"b", b"B", root=str(folder.path)),
            ]
        )
    assert folder.files() == {"a": b"A", "b": b"a note"}


@posix_only
@pytest.mark.parametrize(
    ("link", "path"),
    [
        ("file -> ../outside/kept", "file"),
        ("file -> ../outside/new", "file"),
        ("directory -> ../outside", "directory/deep/new"),
        ("file -> .git/config", "file"),
        ("directory -> .git", "directory/hooks/pre-commit"),
    ],
)
@pytest.mark.parametrize("after", [b"planted", None])
def test_a_link_that_leaves_the_root_is_refused(repo, link, path, after):
    outside = repo.add(link).sub("../outside").add("kept")
    config, file = repo.read(".git/config"), str(repo / path)
    change = Change(file, current_content(file), after, root=str(repo.path))
    with pytest.raises(NavguideError, match="leads to"):
        apply_changes([change])
    assert [each.name for each in outside.path.iterdir()] == ["kept"]
    assert (outside.read("kept"), repo.read(".git/config")) == ("This is kept.\n", config)


@posix_only
def test_an_output_may_be_named_anywhere_but_is_not_reached_through_a_clones_link(repo):
    outside = repo.add("a", "docs -> ../outside").sub("../outside")
    assert "which is outside" in repo.run("init", "-o", "docs/guide.md").stderr
    assert outside.files() == {}
    repo.ok("init", "-o", "../outside/guide.md")
    assert list(outside.files()) == ["guide.md"]
