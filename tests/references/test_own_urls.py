import pytest

from tests.references.case_files import findings, repaired_files

START = "https://github.com/acme/kite/blob"


@pytest.fixture
def moved(repo):
    def after_a_move(url, remote):
        repo.add("src/old.py")
        repo.write("README.md", f"[code]({url})\n")
        repo.commit()
        repo.git("branch", "-M", "main")
        repo.git("remote", "add", "origin", remote)
        repo.move("src/old.py", "src/new.py")
        repo.commit()
        return repo

    return after_a_move


@pytest.mark.parametrize("remote", ["https://github.com/acme/kite", "git@github.com:acme/kite.git"])
def test_a_url_of_this_repository_is_a_link_to_its_file(moved, remote):
    repo = moved(f"{START}/main/src/old.py", remote)
    assert findings(repo) == ["README.md:1:missing-path"]
    assert repaired_files(repo) == {"README.md": f"[code]({START}/main/src/new.py)\n"}


@pytest.mark.parametrize(
    "url", [f"{START}/v1.0/src/old.py", "https://github.com/acme/other/blob/main/src/old.py"]
)
def test_a_url_of_a_tag_or_of_another_repository_is_left_alone(moved, url):
    assert findings(moved(url, "https://github.com/acme/kite")) == []
