import os

import pytest
from hypothesis import HealthCheck, settings
from syrupy.extensions.amber import AmberSnapshotExtension

from tests.support import CHECKOUT, Folder

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory):
    """Nothing of the developer's git, caches or variables reaches a test."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "AGENTIC_", "CLAUDE_", "NO_COLOR")):
            monkeypatch.delenv(name)
    private = tmp_path_factory.mktemp("private")
    (private / "gitconfig").write_text(
        "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n"
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(private / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(private / "config"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(private / "cache"))


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "project")


@pytest.fixture
def repo(folder):
    folder.git("init")
    return folder


class TopLevelSnapshots(AmberSnapshotExtension):
    @classmethod
    def dirname(cls, *, test_location):
        return str(CHECKOUT / "snapshots")


@pytest.fixture
def snapshot(snapshot):
    return snapshot.use_extension(TopLevelSnapshots)
