import pytest

from navguide import NavguideError
from navguide.core.changes import Change, apply_changes
from tests.support import posix_only


@posix_only
def test_a_write_keeps_the_mode_and_the_link(folder):
    folder.write("real", "old").add("link -> real")
    (folder / "real").chmod(0o640)
    apply_changes([Change(str(folder / "link"), b"old", b"new")])
    assert folder.files() == {"real": b"new", "link": b"new"}
    assert (folder / "link").is_symlink()
    assert (folder / "real").stat().st_mode & 0o777 == 0o640


def test_nothing_is_written_if_a_file_changed_meanwhile(folder):
    folder.write("a", "a").write("b", "theirs")
    with pytest.raises(NavguideError, match="changed meanwhile"):
        apply_changes(
            [Change(str(folder / "a"), b"a", b"A"), Change(str(folder / "b"), b"b", b"B")]
        )
    assert folder.files() == {"a": b"a", "b": b"theirs"}


def test_git_can_apply_a_diff(repo):
    before, after = b"one\r\ntwo\x0c\r\nend", b"one\r\n2\r\nend\n"
    repo.write("f", before).write("patch", Change("f", before, after).diff("f"))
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
        apply_changes([Late(str(folder / "a"), b"a", None), Change(str(folder / "b"), b"b", b"B")])
    assert folder.files() == {"a": b"A", "b": b"a note"}
