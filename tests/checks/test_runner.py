import sys
from pathlib import Path

import navguide
from tests.cards.helpers import card
from tests.servers.lsp_client import Editor, applied
from tests.support import GUIDE

TOY = (sys.executable, str(Path(__file__).with_name("toy.py")))
RUN = """
import runpy, sys
from navguide import DiskSnapshot
from navguide.checks import runner
from navguide.repo.repository import Repository
checker = runpy.run_path(sys.argv[1])["QuietChecker"]
repository, checkers = Repository(DiskSnapshot(".")), [checker(), checker()]
for path in runner.documents_of(repository, checkers):
    findings = runner.check(runner.read_document(repository, path)[0], repository, checkers)
    print(path, *(each.diagnostic.code for each in findings))
"""


def codes(folder):
    reports = navguide.lint(folder.path)
    return {e.file: [each.code for each in e.diagnostics] for e in reports if e.diagnostics}


def test_a_new_checker_reaches_the_runner_and_a_span_is_reported_once(folder):
    folder.write("notes.txt", "HELLO\n")
    assert folder.call(TOY[0], "-c", RUN, TOY[1]).stdout == "notes.txt shouting\n"


def test_a_new_checker_reaches_the_editor_with_its_fix(folder):
    with Editor(folder, program=TOY) as editor:
        assert editor.type("HELLO\n", "notes.txt").faults() == ["1:shouting"]
        (action,) = editor.ask("codeAction", name="notes.txt", context={"diagnostics": []})
    assert (action["title"], action["isPreferred"]) == ("Speak up less", True)
    assert applied("HELLO\n", action["edit"]["changes"][editor.uri("notes.txt")]) == "hello\n"


def test_every_feature_is_a_checker(repo):
    repo.add("engine/cogs.py", "engine/wire.py", "tools/oil.sh").write("docs/index.md", "# Mill\n")
    repo.ok("site", "build", "docs", "--url", "https://mill.test", "-o", "public")
    repo.ok("cards", "init", "--agents", "none")
    repo.write("cart.py", card("Not An Id")).guide("- gone.py")
    repo.write("README.md", "```\n├── engine/\n├── tools/\n└── old/\n```\n")
    repo.write("public/.well-known/agents.xml", "<agents")
    repo.ok("map", "build")
    (repo / "tools/.pi-map.md").unlink()
    found = codes(repo)
    assert found[GUIDE] == found["README.md"] == ["missing-path"]
    assert found["tools/.pi-map.md"] == ["missing-map"]
    assert {"cart.py", "public/.well-known/agents.xml"} < found.keys()


def test_a_rejected_document_does_not_stop_the_others(folder):
    folder.write("CLAUDE.md", b"\xff").write("README.md", "\n" * 100_001).guide("- gone.py")
    expected = {"CLAUDE.md": ["not-utf8"], "README.md": ["limit-exceeded"], GUIDE: ["missing-path"]}
    assert codes(folder) == expected
