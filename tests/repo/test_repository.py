"""One contract for every kind of repository."""

import pytest

from navguide import DiskSnapshot, GitSnapshot, MemorySnapshot
from navguide.core import disk
from navguide.repo.globs import compile_globs
from navguide.repo.repository import Repository
from tests.support import posix_only

pytestmark = posix_only
FILES = {
    ".gitignore": b"dist/\n",
    "Cargo.toml": b'[dependencies]\nname = "other"\n[package]\nname = "mill"\n',
    "src/io/wire.rs": b"fn wire() {}\n",
    "src/lib.rs": b"",
}


@pytest.fixture(params=["memory", "disk", "index", "commit", "subdirectory"])
def repository(request, repo):
    home = repo.sub("part") if request.param == "subdirectory" else repo
    for path, content in FILES.items():
        home.write(path, content)
    home.add("code -> src").commit()
    if request.param == "memory":
        return Repository(MemorySnapshot(links={"code": "src"}, contents=FILES))
    if request.param == "disk":
        return Repository(DiskSnapshot(repo.path))
    whole = Repository(GitSnapshot(repo.path, None if request.param == "index" else "HEAD"))
    return whole.subdirectory("part" if request.param == "subdirectory" else "")


def test_entries_come_in_order(repository):
    paths = [each.path for each in repository.entries]
    assert paths == [*sorted({*FILES, "code", "src", "src/io"})]


def test_files_are_read_through_links(repository):
    assert repository.read("code/io/wire.rs") == FILES["src/io/wire.rs"]
    for path in ("gone", "src", "src/lib.rs/x", "SRC/lib.rs"):
        with pytest.raises(OSError):
            repository.read(path)


def test_unsaved_text_lies_on_top(repository):
    edited = repository.with_unsaved({"src/lib.rs": "new"})
    assert (edited.read("src/lib.rs"), repository.read("src/lib.rs")) == (b"new", b"")


def test_names_manifests_and_ignore_rules(repository):
    assert repository.names.ending_with("io/wire.rs") == ["src/io/wire.rs"]
    assert repository.subdirectory("src").names.named("wire.rs") == ["io/wire.rs"]
    assert [each.name for each in repository.manifests.named("Cargo.toml")] == ["mill"]
    assert repository.is_ignored("dist/app.js")
    assert not repository.is_ignored("src/app.js")


def test_reads_and_git_calls_are_recorded(repo):
    repo.add("a.py").commit()
    for change in (lambda: repo.write("a.py", "other"), repo.commit):
        repository = Repository(DiskSnapshot(repo.path))
        assert repository.read("a.py") and repository.entries
        answers = repository.files.source.disk_reads.answers
        assert disk.unchanged(answers)
        change()
        assert not disk.unchanged(answers)


@pytest.mark.parametrize(("path", "matches"), [("a/b/c.js", True), ("c.ts", True), ("c.py", False)])
def test_globs_have_braces(path, matches):
    assert bool(compile_globs("**/*.{ts,js}").fullmatch(path)) == matches


def test_history_names_the_files_in_which_two_commits_differ(repo):
    repo.add("a.py", "src/b.py").commit().write("src/b.py", "changed\n").commit()
    history = Repository(DiskSnapshot(repo.path)).history
    assert history.changed_between("HEAD~", "HEAD") == {"src/b.py"}
