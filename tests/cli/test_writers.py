"""Every command that writes: whose file it is, and what a write keeps."""

import json
import os
import subprocess

import pytest

from tests.support import GUIDE, NAVGUIDE, linux_only, posix_only

CARD = (
    "# llmnav/1 file\n# id=pay.{0}\n# role=Charge the {0} once.\n# stability=contract\n# /llmnav\n"
)
SITE = ("site", "build", "docs", "--url", "https://acme.test", "-o", "out", "--nginx", "site.conf")


@pytest.fixture
def project(repo):
    repo.write("pay/a.py", CARD.format("card") + "def one(): ...\n")
    return repo.write("docs/index.md", "# Acme\n").write("docs/a.md", "# Alpha\n").guide("- pay/")


def outdate(project):
    project.write("pay/b.py", CARD.format("cash") + "def two(): ...\n")
    project.write("docs/a.md", "# Beta\n")


@pytest.mark.parametrize(
    ("line", "file", "old", "new"),
    [
        (SITE, "out/llms.txt", "## General", "## General\nMine."),
        (SITE, "out/.well-known/agents.json", '"site"', '"Mine": 1, "site"'),
        (SITE, "out/.well-known/agents.md", "\n## ", "\nMine.\n\n## "),
        (SITE, "site.conf", "types { }", "types { } # Mine"),
        (("map", "build"), "pay/.pi-map.md", "## Files\n", "## Files\n- `a.py`: Mine\n"),
        (("map", "build"), "pay/.pi-map.index.md", "- a.py", "- Mine.py\n- a.py"),
        (("cards", "generate"), ".llmnav/cache/modules/pay.card.txt", "role ", "role Mine. "),
        (("install", "agents"), "AGENTS.md", "- To find", "- Mine.\n- To find"),
        (("install", "claude"), "CLAUDE.md", "@", "Mine.\n@"),
        (("install", "claude"), ".claude/settings.json", '"Invoke-', '"Mine=1; Invoke-'),
        (("install", "git"), ".git/hooks/pre-commit", "  PATH", "  echo Mine\n  PATH"),
        (("install", "github", "--from", "x"), ".github/workflows/navguide.yml", "ubuntu", "Mine"),
        (("install", "mcp"), ".mcp.json", 'navguide",\n', 'Mine",\n'),
    ],
    ids=lambda value: value if "." in value and "\n" not in value else "",
)
def test_an_edit_to_what_we_wrote_needs_force(project, line, file, old, new):
    project.ok(*line)
    outdate(project.write(file, project.read(file).replace(old, new, 1)))
    done = project.run(*line)
    assert (done.returncode, "--force" in done.stderr) == (1, True)
    assert file in done.stderr
    assert "Mine" in project.read(file)
    project.ok(*line, "--force")
    assert "Mine" not in project.read(file)


@pytest.mark.parametrize(
    ("line", "file"),
    [
        (SITE, "out/llms.txt"),
        (SITE, "out/.well-known/agents.txt"),
        (SITE, "site.conf"),
        (("cards", "generate"), ".llmnav/cache/index.json"),
        (("cards", "generate"), ".llmnav/cache/repo-core.txt"),
    ],
)
def test_a_strangers_file_stops_the_whole_command(project, line, file):
    before = project.write(file, "# Acme\n\nMine.\n").files()
    assert project.faults(*line) == ["-:not-ours"]
    assert {k: v for k, v in project.files().items() if "/state/" not in k} == before


@pytest.mark.parametrize("line", [SITE, ("map", "build"), ("cards", "generate")])
def test_what_we_wrote_is_ours_in_a_clone_with_crlf(project, line):
    project.ok(*line)
    project.commit().git("clone", "-c", "core.autocrlf=true", ".", "../clone")
    outdate(clone := project.sub("../clone"))
    assert clone.json(*line)["changed"]
    assert clone.run(*line, "--check").returncode == 0


def test_a_map_without_a_checksum_is_still_ours(project):
    project.ok("map", "build")
    head, _, rest = project.read("pay/.pi-map.md").partition(", checksum ")
    assert project.write("pay/.pi-map.md", head + rest[8:]).ok("map", "build") == ""
    project.write("pay/a.py", "def other(): ...\n").ok("map", "build")
    assert "def other" in project.read("pay/.pi-map.md")


def test_commands_at_once_all_succeed_and_lose_nothing(project):
    names = [f"f{number}" for number in range(8)]
    lines = [*(("add", name) for name in names), ("install", "claude"), ("fmt",), ("fix",)]
    project.add(*names).write("CLAUDE.md", project.read())
    variables = os.environ | {"AGENTIC_NAVIGATION_GUIDE_PATH": "CLAUDE.md"}
    running = [subprocess.Popen([NAVGUIDE, *e], cwd=project.path, env=variables) for e in lines]
    assert [each.wait() for each in running] == [0] * len(lines)
    assert all(each in project.read("CLAUDE.md") for each in [*names, f"@{GUIDE}"])


@linux_only
def test_a_write_keeps_the_owner(project):
    if os.geteuid():
        pytest.skip("only root can give a file away")
    os.chown(project / GUIDE, 4321, 8765)
    project.ok("add", "docs")
    assert (project / GUIDE).stat()[4:6] == (4321, 8765)


def test_a_write_keeps_hard_links(project):
    os.link(project / GUIDE, project / "twin.md")
    before = project.files().keys()
    project.ok("add", "docs")
    assert ("docs/" in project.read("twin.md"), project.files().keys()) == (True, before)


def test_a_read_only_guide_is_left_alone(project):
    (project / GUIDE).chmod(0o444)
    assert "read-only" in project.run("add", "docs").stderr
    assert "docs" not in project.read()


@posix_only
def test_what_a_kill_left_is_never_listed_and_goes_with_the_next_write(project):
    scratch = ".navguide-0123456789ab.tmp"
    assert scratch not in project.add(scratch).ok("dump")
    assert scratch not in json.dumps(project.json("coverage"))
    project.ok("add", "docs")
    assert not (project / scratch).exists()
