import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import navguide
from navguide.guide.syntax.line_cache import LineCache
from navguide.guide.syntax.parse import parse_with
from tests.guide import strategies
from tests.servers.lsp_client import Editor, applied
from tests.support import GUIDE, block, linux_only, posix_only


@pytest.fixture
def editor(folder):
    with Editor(folder.add("src/a.h", "src/a.c", "src/C#/x", "lib/b.py")) as running:
        yield running


@pytest.mark.parametrize(("encoding", "start"), [("utf-8", 12), ("utf-16", 8), ("utf-32", 7)])
def test_ranges_in_each_encoding(folder, encoding, start):
    with Editor(folder.add("😀文a"), encoding) as editor:
        (fault,) = editor.type("\f\u2028\n" + block("- 😀文[a,b]")).diagnostics()
        assert fault["range"] == {
            "start": {"line": 2, "character": start},
            "end": {"line": 2, "character": start + 1},
        }
        assert editor.ask("hover", 3, start)["contents"]["value"] == "`😀文b`: missing"


def test_diagnostics_follow_the_text_and_the_disk(editor):
    assert editor.type(block("- new", "- x[", "- lib/", "- lib/")).faults() == [
        "3:bad-choice",
        "2:missing-path",
        "5:repeated-path",
    ]
    assert editor.type(block("- lib/", "- new")).faults() == ["3:missing-path"]
    editor.folder.add("new")
    assert editor.faults() == []
    editor.type(block("- b.py", "- new"), f"lib/{GUIDE}")
    assert editor.faults() == ["3:missing-path"]
    assert editor.type("No guide now.", f"lib/{GUIDE}").faults() == []


def test_silent_without_a_guide(editor):
    editor.type("# Notes\n- gone\n", "notes.md").type(f"```\n{block('- gone')}```", "README.md")
    assert editor.ask("documentSymbol", name="README.md") is None


def test_completion(editor):
    def offers(line, *others):
        editor.type(block("- src/", *others, line, "- half[")).diagnostics()
        items = editor.ask("completion", 3 + len(others), len(line))
        return [item["textEdit"]["newText"] for item in items]

    assert offers("  - ", "  - a.h") == ['"C#"/', "a.c"]
    assert offers('  - "C#/') == ['"C#/x"']
    assert offers("- lib/b") == ["lib/b.py"]
    assert offers("") == ["- lib/"]
    assert offers("- lib/ # ") == []


def test_navigation_and_structure(editor):
    editor.type(block("- src/ # code", "  - a[.h, .c]", "  - b[", "- gone")).diagnostics()
    targets = [editor.uri(name) for name in ("src", "src/a.h", "src/a.c")]
    assert [link["target"] for link in editor.ask("documentLink")] == targets
    assert [each["uri"] for each in editor.ask("definition", 3, 11)] == targets[2:]
    assert [each["uri"] for each in editor.ask("definition", 3, 4)] == targets[1:]
    assert editor.ask("hover", 2, 3)["contents"]["value"] == "`src`: directory"
    src, gone = editor.ask("documentSymbol")
    assert (src["detail"], src["children"][0]["name"], gone["name"]) == (
        "code",
        "a[.h, .c]",
        "gone",
    )
    assert [(f["startLine"], f["endLine"]) for f in editor.ask("foldingRange")] == [(0, 5), (1, 3)]
    legend = editor.offers["semanticTokensProvider"]["legend"]["tokenTypes"]
    data = editor.ask("semanticTokens/full")["data"]
    assert [(*data[at : at + 3], legend[data[at + 3]]) for at in (10, 15, 20)] == [
        (1, 0, 1, "operator"),
        (0, 2, 4, "namespace"),
        (0, 5, 6, "comment"),
    ]


def test_quick_fixes_and_formatting(editor):
    text = block("- b.py # mine", "- src/ // code", "* lib/")
    editor.type(text).diagnostics()

    def fixes(line):
        found = editor.ask("codeAction", line, context={"diagnostics": []})
        return {f["title"]: applied(text, f["edit"]["changes"][editor.uri()]) for f in found}

    assert fixes(2) == {
        "Change to 'lib/b.py'": block("- src/ // code", "* lib/", "  * b.py # mine"),
        "Remove 'b.py'": block("- src/ // code", "* lib/"),
    }
    assert list(fixes(3).values()) == [text.replace("//", "#")]
    edits = editor.ask("formatting", options={"tabSize": 8, "insertSpaces": False})
    assert applied(text, edits) == block("- b.py # mine", "- src/ # code", "- lib/")


def test_a_rename_updates_open_and_closed_guides(editor):
    inner = editor.folder.sub("src").guide("- a[.h, .c]").read()
    editor.type(outer := block("- src/a.h # h", "- lib/", "  - b.py")).diagnostics()
    renames = {"src/a.h": "src/a.hpp", "lib": "my lib"}
    files = [{"oldUri": editor.uri(old), "newUri": editor.uri(new)} for old, new in renames.items()]
    changes = editor.request("workspace/willRenameFiles", files=files)["changes"]
    assert applied(outer, changes[editor.uri()]) == block(
        "- src/a.hpp # h", "- my lib/", "  - b.py"
    )
    assert applied(inner, changes[editor.uri(f"src/{GUIDE}")]) == block("- a[.hpp, .c]")


@given(st.lists(strategies.lines, max_size=4), st.randoms(use_true_random=False))
def test_remembered_lines_give_the_same_guide(lines, random):
    reader, earlier = LineCache(), None
    for _ in range(3):
        text = block(*random.choices(lines, k=len(lines)))
        reader.forget_unused()
        parsed = parse_with(reader.read, text, earlier)
        assert parsed == navguide.parse(text)
        earlier = parsed.guide


def test_a_plain_client_gets_plain_answers(folder):
    with Editor(folder.add("src/a"), capabilities={"workspace": {"applyEdit": True}}) as editor:
        editor.type(block("- src/", "  - a", "- gone")).diagnostics()
        assert editor.ask("hover", 2, 3)["contents"] == {
            "kind": "plaintext",
            "value": "src: directory",
        }
        assert [each.get("containerName") for each in editor.ask("documentSymbol")] == [
            None,
            "src/",
            None,
        ]
        (action,) = editor.ask("codeAction", 4, context={"diagnostics": []})
        editor.send("workspace/executeCommand", {"id": 2}, **action)
        request, _ = editor.inbox.get(timeout=60), editor.inbox.get(timeout=60)
        assert request["params"]["edit"] == action["arguments"][0]


def test_only_the_kinds_of_action_that_were_asked_for(editor):
    editor.type(block("- gone")).diagnostics()
    for only, count in (("source.organizeImports", 0), ("quickfix", 1)):
        assert (
            len(editor.ask("codeAction", 2, context={"diagnostics": [], "only": [only]})) == count
        )


def test_exit_without_shutdown_fails(folder):
    editor = Editor(folder)
    editor.send("exit")
    assert editor.process.wait(30) == 1


@posix_only
def test_a_slow_request_holds_up_no_other(repo, monkeypatch, tmp_path):
    gate = tmp_path / "gate"
    script = (
        f'#!/bin/sh\nuntil [ -e "{gate}" ]; do sleep 0.05; done\nexec {shutil.which("git")} "$@"\n'
    )
    (repo.write("../bin/git", script) / "../bin/git").chmod(0o755)
    monkeypatch.setenv("PATH", f"{repo / '../bin'}:{os.environ['PATH']}")
    with Editor(repo) as editor:
        editor.type(block("- gone")).diagnostics()
        line = {"line": 1, "character": 0}
        where = {"textDocument": {"uri": editor.uri()}, "range": {"start": line, "end": line}}
        editor.send("textDocument/codeAction", {"id": 2}, **where, context={"diagnostics": []})
        try:
            assert "missing" in editor.ask("hover", 2, 3)["contents"]["value"]
        finally:
            gate.touch()
        assert editor.inbox.get(timeout=60)["id"] == 2


@linux_only
def test_memory_is_steady(editor):
    def pages_after(edits):
        for number in edits:
            editor.type(block(f"- new/{number}")).diagnostics()
        return int(Path(f"/proc/{editor.process.pid}/statm").read_text().split()[1])

    settled = pages_after(range(300))
    assert (pages_after(range(300, 2300)) - settled) * os.sysconf("SC_PAGE_SIZE") < 1 << 20
