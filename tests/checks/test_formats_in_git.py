"""`lint --staged`, `--rev` and `--since` on cards, maps and site indexes."""

import json

import pytest

from tests.cards.helpers import card
from tests.support import GUIDE, posix_only

HOOK = ("lint", "--staged", "--since", "HEAD", "--pre-commit-hook")
SITE = ("site", "build", "docs", "--url", "https://acme.test", "-o", "public")
TEXT_INDEX = "public/.well-known/agents.txt"


@pytest.fixture
def project(repo):
    repo.write("pay/card.py", card("pay.card") + "def charge(): ...\n").guide("- pay/ # Money in")
    repo.write("docs/a.md", "# Alpha\n").write(".llmnav/config.json", "{}").ok(*SITE)
    repo.ok("map", "build")
    return repo.commit()


def findings(project, *options):
    found = project.json("lint", *options)["diagnostics"]
    return [(each["file"], each["line"], each["code"]) for each in found]


BREAKS = {
    "stale-map": lambda p: p.write("pay/bank.py", "def wire(): ...\n"),
    "missing-path": lambda p: (p / "pay/card.py").rename(p / "pay/cash.py"),
    "missing-map": lambda p: (p / "pay/.pi-map.md").unlink(),
    "orphaned-map": lambda p: p.write(".navguide.toml", "[maps]\ndepth = 0\n"),
    "LNV008": lambda p: p.write("pay/card.py", card("pay.card", "rel=policy>pay.gone")),
    "LNV002": lambda p: p.write(".llmnav/ids.jsonl", '{"id":"pay.card","state":"retired"}'),
    "LNV006": lambda p: p.write(".llmnav/config.json", '{"lint": {"maxRoleLength": 5}}'),
    "LNV014": lambda p: p.write(".llmnav/config.json", '{"graph": {"indexFiles": ["../g"]}}'),
    "cannot-run": lambda p: p.write(".llmnav/config.json", "{"),
    "formats-disagree": lambda p: p.write(
        TEXT_INDEX, p.read(TEXT_INDEX).replace("type=guide", "type=overview")
    ),
}


@pytest.mark.parametrize("code", BREAKS)
def test_git_gives_the_faults_of_the_disk_and_only_a_new_one_stops_a_commit(project, code):
    BREAKS[code](project)
    on_disk = findings(project)
    assert code in [finding[2] for finding in on_disk]
    assert findings(project, "--staged") == []
    project.git("add", "-A")
    assert findings(project, "--staged") == on_disk
    assert project.run(*HOOK).returncode == 1
    project.commit().add(".llmnav/notes").git("add", "-A")
    assert project.run(*HOOK).returncode == 0
    project.commit().git("checkout", "-q", "HEAD~2")
    assert findings(project, "--rev", "main") == on_disk


def test_a_guide_s_comment_is_read_from_git(project):
    project.write(GUIDE, project.read().replace("Money in", "Takes payments"))
    assert findings(project, "--staged") == []
    project.git("add", "-A")
    assert findings(project, "--staged") == findings(project) != []


def test_an_old_fault_stays_old_when_its_lines_move(project):
    project.write("pay/twin.py", card("pay.card")).commit()
    project.write("pay/card.py", "\n\n" + project.read("pay/card.py")).git("add", "-A")
    assert "LNV002" in [finding[2] for finding in findings(project, "--staged")]
    assert findings(project, "--staged", "--since", "HEAD") == []


def test_cards_in_a_package_of_their_own(repo):
    repo.write("app/.llmnav/config.json", "{}").write("app/a.py", card("Bad")).commit()
    assert findings(repo, "--rev", "HEAD") == findings(repo) != []


def test_a_catalogue_is_compared_with_its_sets(project):
    sets = [{"name": "Acme", "path": "/public/", "total_pages": 7}]
    catalogue = {"agents_txt_version": "0.2", "documentation_sets": sets}
    project.write(".well-known/agents.json", json.dumps(catalogue)).commit()
    assert findings(project, "--rev", "HEAD") == findings(project)
    assert "wrong-count" in [finding[2] for finding in findings(project)]


@posix_only
def test_fresh_maps_pass_whatever_git_holds_differently(project):
    project.sub("../library").add("x.py").git("init")
    project.sub("../library").commit()
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "../library", "vendor/x")
    project.write(".gitignore", ".kit/\n").add("pay/link.py -> card.py", "lib/a.ts")
    project.write(".kit/base.json", '{"compilerOptions": {"paths": {"$lib/*": ["../lib/*"]}}}')
    project.write("tsconfig.json", '{"extends": "./.kit/base.json"}')
    project.write("web/b.ts", 'import "$lib/a"\r\n').git("config", "core.autocrlf", "input")
    project.ok("map", "build")
    assert findings(project.commit(), "--staged") == findings(project) == []
    project.git("clone", ".", "../clone")
    assert findings(project.sub("../clone")) == []
