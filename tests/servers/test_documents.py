"""The servers, on documents that are no guides."""

from pathlib import Path

from tests.servers.lsp_client import Editor, applied
from tests.servers.test_mcp import call_tools
from tests.support import linux_only


def test_a_stale_reference_has_a_diagnostic_a_fix_and_a_link(repo):
    text = "See `src/a.py` and `src/b.py`.\n"
    repo.add("src/a.py", "src/b.py").write("CLAUDE.md", text).commit()
    with Editor(repo) as editor:
        assert editor.type(text + "[x](x.md)", "CLAUDE.md").faults() == ["2:missing-path"]
        assert editor.type(text, "CLAUDE.md").faults() == []
        repo.move("src/a.py", "src/c.py")
        assert editor.faults() == ["1:missing-path"]
        (action,) = editor.ask("codeAction", name="CLAUDE.md", context={"diagnostics": []})
        edits = action["edit"]["changes"][editor.uri("CLAUDE.md")]
        assert applied(text, edits) == "See `src/c.py` and `src/b.py`.\n"
        links = editor.ask("documentLink", name="CLAUDE.md")
        assert [each["target"] for each in links] == [editor.uri("src/b.py")]


def test_a_rename_updates_every_document(repo):
    before = {
        "CLAUDE.md": "`src/a.py`, `a.py`\n```\nsrc/\n|-- a.py\n`-- README.md\n```\n",
        ".cursor/rules/a.mdc": "---\nglobs: src/*.py\n---\n",
        "src/README.md": "[a](a.py) [up](../CLAUDE.md)\n",
        "docs/use.md": "[a](../src/a.py#L1)\n",
        "CHANGELOG.md": "`src/a.py`\n",
    }
    for name, text in before.items():
        repo.write(name, text)
    with Editor(repo.add("src/a.py", "lib/x")) as editor:
        files = [{"oldUri": editor.uri("src"), "newUri": editor.uri("lib/core")}]
        changes = editor.request("workspace/willRenameFiles", files=files)["changes"]
        after = {
            name: applied(text, changes.get(editor.uri(name), [])) for name, text in before.items()
        }
    expected = {name: text.replace("src/", "lib/core/") for name, text in before.items()}
    expected["src/README.md"] = "[a](a.py) [up](../../CLAUDE.md)\n"
    assert after == expected | {"CHANGELOG.md": before["CHANGELOG.md"]}


def test_an_agent_lints_and_gets_the_repair(repo):
    repo.add("src/a.py").write("AGENTS.md", "`src/a.py`\n").commit().move("src/a.py", "src/b.py")
    before = repo.files()
    verdict, repair, refusal = call_tools(
        repo, [("lint_documents", {}), ("propose_repairs", {}), ("lint_documents", {"path": ".."})]
    )
    assert (verdict["ok"], verdict["diagnostics"][0]["replacement"]) == (False, "src/b.py")
    assert (repair["ok"], "+`src/b.py`" in repair["diff"], repo.files()) == (True, True, before)
    assert "outside the root" in refusal


@linux_only
def test_no_git_process_stays_behind(repo):
    repo.add("src/a.py").write("CLAUDE.md", "`src/a.py`").commit().move("src/a.py", "src/b.py")
    with Editor(repo) as editor:
        assert editor.type("`src/a.py`", "CLAUDE.md").faults() == ["1:missing-path"]
        editor.ask("documentLink", name="CLAUDE.md")
        threads = Path(f"/proc/{editor.process.pid}/task").iterdir()
        assert "".join((thread / "children").read_text() for thread in threads) == ""


def test_a_symbol_renamed_on_disk_is_noticed(repo):
    text = "Call `load_all()`.\n"
    repo.write("a.py", "def load_all():\n    return 1\n").write("CLAUDE.md", text).commit()
    with Editor(repo) as editor:
        assert editor.type(text + "[x](x.md)", "CLAUDE.md").faults() == ["2:missing-path"]
        repo.write("a.py", "def load_each():\n    return 1\n")
        assert editor.faults() == ["1:missing-symbol", "2:missing-path"]


def test_an_edit_to_a_closed_file_does_not_count_its_byte_order_mark(repo):
    repo.add("src/a.py").write("README.md", "\ufeffSee `src/a.py`.\n")
    with Editor(repo) as editor:
        files = [{"oldUri": editor.uri("src/a.py"), "newUri": editor.uri("src/b.py")}]
        changes = editor.request("workspace/willRenameFiles", files=files)["changes"]
    assert applied("See `src/a.py`.\n", changes[editor.uri("README.md")]) == "See `src/b.py`.\n"
