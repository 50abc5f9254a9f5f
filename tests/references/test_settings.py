"""Settings files as people save them. `cases/settings/` has the findings and repairs."""

import pytest

from navguide.references.path_patterns import compile_pattern
from tests.references.linting import faults, fixed

WORKFLOW = ".github/workflows/ci.yml"
SAMPLES = {
    WORKFLOW: "jobs:\n  a:\n    steps:\n      - run: |\n          true\n          ci/old.sh\n",
    ".mcp.json": '{"mcpServers": {"a": {"command": "ci/old.sh"}}}\n',
    ".codex/config.toml": '[mcp_servers.a]\ncommand = """\nci/old.sh"""\n',
    "CODEOWNERS": "/ci/old.sh @a\n* @b\n",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_repair_keeps_the_byte_order_mark_and_the_line_ends(repo, name):
    text = "\ufeff" + SAMPLES[name].replace("\n", "\r\n")
    repo.add("ci/old.sh", "ci/keep.sh").write(name, text.encode()).commit()
    repo.move("ci/old.sh", "ci/new.sh")
    fixed(repo, name)
    assert (repo / name).read_bytes() == text.replace("old", "new").encode()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (WORKFLOW, "jobs: [\n"),
        (WORKFLOW, "[" * 5000),
        (".mcp.json", '{"a": '),
        (".codex/config.toml", "[a"),
    ],
    ids=["yaml", "deep yaml", "json", "toml"],
)
def test_a_malformed_file_gets_one_diagnostic_and_stops_no_other(folder, name, text):
    folder.write(name, text).write("README.md", "[a](gone.md)")
    assert faults(folder) == ["0:malformed-settings?", "1:missing-path"]
    assert faults(folder, name) == ["0:malformed-settings"]


@pytest.mark.parametrize(
    "text", ["", "[]", '"a"', "&a [*a]", "? [a]\n: b", "jobs: {a: {steps: 1}}"]
)
def test_a_workflow_of_another_shape_has_no_references(folder, text):
    assert faults(folder.write(WORKFLOW, text)) == []


def test_a_tracked_script_is_in_every_clone_whatever_pattern_matches_it(repo):
    repo.add("ci/old.sh").write(".mcp.json", SAMPLES[".mcp.json"]).commit()
    assert faults(repo.write(".gitignore", "ci/\n")) == []


@pytest.mark.parametrize(
    ("dialect", "pattern", "matched", "unmatched"),
    [
        ("github owners", "apps/", "a/apps/b/c.js", "myapps/c.js"),
        ("github owners", "docs/*", "docs/a.md", "docs/b/a.md"),
        ("github owners", "docs/api", "docs/api/a.md", "a/docs/api/a.md"),
        ("github owners", r"my\ files/[id]", "my files/[id]/a.ts", "my/[id]/a.ts"),
        ("gitlab owners", "docs/api", "a/docs/api/a.md", "docs/apis"),
        ("github filter", "**.js", "a/b/c.js", "a/c.jsx"),
        ("github filter", "*.jsx?", "a.js", "b/a.js"),
        ("github filter", "**/v[0-9]+/*", "v12/a", "vx/a"),
        ("gitlab filter", "src/*.{c,h}", "src/a.h", "src/b/a.h"),
    ],
)
def test_dialects(dialect, pattern, matched, unmatched):
    matches = compile_pattern(pattern, dialect).fullmatch
    assert matches(matched) and not matches(unmatched)
