"""Whether instructions reach their agent."""

import pytest

from navguide.repo.history.timeline import History
from tests.references.case_files import findings
from tests.references.linting import faults
from tests.support import posix_only

LINE = "Handlers return plain values, and no others here.\n"  # 50 bytes.
RULES = "".join(f"Rule {number}: handlers return plain values.\n" for number in range(1, 21))
CHANGED = RULES.replace("Rule 7: handlers return plain values", "Rule 7: handlers return results")
SKILL = ".agents/skills/ship/SKILL.md"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"AGENTS.md": 655}, []),
        ({"AGENTS.md": 656}, ["AGENTS.md:656"]),
        ({"AGENTS.md": 600, "a/AGENTS.md": 50, "b/c/AGENTS.md": 60}, ["b/c/AGENTS.md:56"]),
        ({"AGENTS.md": 700, "a/AGENTS.md": 1}, ["AGENTS.md:656"]),
        ({"AGENTS.md": 700, "AGENTS.override.md": 1}, []),
        ({"CLAUDE.md": 700}, []),
        ({".windsurf/rules/a.md": 240, ".windsurf/rules/b.md": 241}, [".windsurf/rules/b.md:241"]),
    ],
)
def test_a_long_file_is_reported_where_it_is_cut(folder, files, expected):
    for name, count in files.items():
        folder.write(name, LINE * count)
    assert findings(folder) == [f"{place}:cut-instructions?" for place in expected]


@pytest.mark.parametrize(("limit", "left"), [(100, ["3:cut-instructions?"]), (0, []), (40000, [])])
def test_the_project_sets_the_limit_of_codex(folder, limit, left):
    folder.write("AGENTS.md", LINE * 700)
    assert faults(folder.write(".codex/config.toml", f"project_doc_max_bytes = {limit}")) == left


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("../notes.md", ["1:link-as-text?"]),
        ("\ufeff..\\notes.md\r\n", ["1:link-as-text?"]),
        ("@../notes.md", []),
        ("Read ../notes.md", []),
    ],
)
def test_a_link_that_became_text(folder, text, left):
    assert faults(folder.add("notes.md").write(".claude/CLAUDE.md", text)) == left


@pytest.mark.parametrize(
    ("text", "is_loaded"),
    [
        ("---\ndescription: Ships.\n---\n", True),
        ("\ufeff---\r\nname: Other Name\r\ndescription: >\r\n  Ships.\r\n---", True),
        ("---\ndescription: Ships: now\nargument-hint: [a] [b]\n---\n", True),
        ("Ship it.", False),
        ("\n---\ndescription: Ships.\n---\n", False),
        ("---\nname: ship\n---\n", False),
        ("---\ndescription: [Ships]\n---\n", False),
        ('---\ndescription: "Ships" now\n---\n', False),
        (f"---\nname: {'a' * 65}\ndescription: Ships.\n---\n", False),
    ],
)
def test_the_front_matter_of_a_skill(folder, text, is_loaded):
    folder.write(SKILL, text).write(".claude/skills/ship/SKILL.md", text)
    assert findings(folder) == ([] if is_loaded else [f"{SKILL}:1:unloadable-skill?"])


@posix_only
def test_a_skill_that_codex_reaches_through_a_link(folder):
    folder.write(".claude/skills/ship/SKILL.md", "Ship it.")
    (folder / ".agents").symlink_to(".claude")
    assert faults(folder) == ["1:unloadable-skill?"]


@pytest.fixture
def twins(repo):
    repo.write("AGENTS.md", f"# For Codex\n{RULES}").write("CLAUDE.md", f"# For Claude\n{RULES}")
    repo.commit()
    return repo


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        (CHANGED, [8]),
        (CHANGED.replace("Rule 12:", "Law 12:"), [8]),
        (RULES.replace("Rule 7: handlers return plain values.\n", ""), [8]),
        (f"{RULES}Never push.\n", [21]),
        (f"{RULES}## In Codex\nNever push.\n", []),
        (RULES.replace("Rule", "- **Rule**").replace("return ", "return\n  "), []),
        ("Something else altogether.\n", []),
    ],
    ids=["changed", "twice", "deleted", "added", "for one agent", "formatted", "rewritten"],
)
def test_the_twin_that_was_left_behind(twins, rules, lines):
    twins.write("AGENTS.md", f"# For Codex\n{rules}").commit()
    drifted = [found for found in findings(twins) if "drifted" in found]
    assert drifted == [f"CLAUDE.md:{line}:drifted-twin?" for line in lines]


def test_a_difference_is_meant_if_one_commit_edits_both_twins(twins):
    twins.write("AGENTS.md", CHANGED).write("CLAUDE.md", f"{RULES}Be brief.\n").commit()
    assert findings(twins) == []


def test_a_line_that_both_twins_changed_is_no_drift(twins):
    twins.write("AGENTS.md", f"# For Codex\n{CHANGED}").commit()
    twins.write("CLAUDE.md", "# For Claude\n" + CHANGED.replace("results", "errors")).commit()
    assert findings(twins) == []


def test_twins_that_differ_only_in_the_agent_s_name_cost_no_history(twins, monkeypatch):
    monkeypatch.delattr(History, "changes")
    assert findings(twins) == []
