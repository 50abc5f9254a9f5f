from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from navguide.checks.model import Document
from navguide.references.drawn_trees import read_trees, strict_faults
from navguide.repo.repository import Repository
from navguide.trees.convert import to_guide
from tests.guide.strategies import run_of
from tests.support import GUIDE, block, memory

FILES = ["README.md", "engine/cogs.py", "engine/io/wire.py", "tools/oil.sh", "tools/wrench.sh"]


def trees_in(text, files, path="README.md"):
    return read_trees(Document(path, text), Repository(memory(*files), name="mill"))


def stale(text, files=FILES, path="README.md"):
    document, repository = Document(path, text), Repository(memory(*files), name="mill")
    trees = read_trees(document, repository)
    return [fault.path for fault in strict_faults(trees, document, repository)]


def fenced(*lines):
    return "\n".join(["```", *lines, "```", ""])


NOTATIONS = sorted(Path(__file__).parent.glob("notations/*.txt"))
assert NOTATIONS


@pytest.mark.parametrize("sample", NOTATIONS, ids=lambda path: path.stem)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_each_deletion_is_caught_in_each_notation(sample, end):
    text = "\ufeff" + sample.read_text(encoding="utf-8").replace("\n", end)
    assert stale(text) == []
    for doomed in ("engine/cogs.py", "engine/io/wire.py", "tools/oil.sh"):
        rest = [path for path in [*FILES, "engine/io/"] if path != doomed]
        assert stale(text, rest) == [doomed]


@pytest.mark.parametrize("header", [[], ["engine/"], ["core"], ["/home/me/mill/engine"]])
def test_the_base_is_found(header):
    rows = ["├── cogs.py", "├── gone.py", "└── io/", "    └── wire.py"]
    assert stale(fenced(*header, *rows)) == ["engine/gone.py"]


def test_a_quoted_tree_is_read_and_one_in_a_comment_is_not():
    tree = fenced("├── engine/", "├── tools/", "└── old/")
    assert stale("".join(f"> {line}\n" for line in tree.splitlines())) == ["old"]
    assert stale(f"<!--\n{tree}\n-->\n") == []


def test_only_the_missing_directory_is_reported():
    assert stale(fenced("├── engine/", "├── tools/", "└── old/", "    └── a.py")) == ["old"]


@pytest.mark.parametrize(
    "row",
    ["...", "… and more", "*.py", "{a,b}.py", "<name>/", "NNN-title.md", ".git/", "node_modules/"]
    + ["[config files]", "various helpers", "etc.", "cache/  # gitignored", "x.py (planned)"],
)
def test_never_an_error(row):
    assert stale(fenced("├── engine/", "├── tools/", "├── README.md", f"└── {row}")) == []


@pytest.mark.parametrize(
    "text",
    [
        fenced("my-app/", "├── README.md", "├── tools/", "└── views.py"),
        "It will create:\n" + fenced("├── README.md", "└── views.py"),
        fenced("app v1.0", "├── left-pad v1.0", "└── is-odd v2.0"),
        fenced("$ cat engine/cogs.py", "error in engine/gone.py", "see tools/gone.sh"),
        "- `README.md` - read it\n- `engine/` - code\n- `os.path`\n- Node.js\n- `/api/users/`\n",
        "- `README.md`\n- `cogs.py`\n- `wire.py`\n- `owner/repo`\n- `verbose`: say more\n",
        "<!-- navguide: off -->\n\n" + fenced("├── engine/", "├── tools/", "└── gone.py"),
        block("- engine/", "- tools/", "- gone.py"),
        fenced("├── engine/cogs.py", "│   └── turn", "└── Scripts", "    └── tools/oil.sh"),
    ],
)
def test_no_false_alarm(text):
    assert stale(text) == []


@pytest.mark.parametrize("start", ["`--cogs <stem>`", "`--`", "`-- x`", "`- x`", "'--cogs'"])
def test_wrapped_prose_that_starts_with_a_flag_is_no_tree(start):
    assert trees_in(f"See\n{start} swaps in\n`engine/`, `tools/`,\n`gone/`\n", FILES) == []


def test_a_tree_that_mixes_two_bases():
    text = fenced("kit/", "├── tools/", "├── oil.sh", "└── wrench.sh")
    assert stale(text, FILES, "tools/README.md") == []


def test_an_endless_comment_is_no_directive():
    assert stale("<!-- navguide: base=a" + " " * 200_000 + "x\n" + fenced("├── a", "└── b")) == []


def test_a_comment_names_the_base():
    text = "<!-- navguide: base=tools/ -->\n" + fenced("├── a.sh", "└── b.sh")
    assert stale(text) == ["tools/a.sh", "tools/b.sh"]


def test_names_with_blanks():
    text = fenced("├── 01 - Intro.md  # a", "├── My Notes/", "└── copy (2).txt")
    files = ["01 - Intro.md", "My Notes/", "copy (2).txt"]
    assert stale(text, files) == []
    assert stale(text, files[1:]) == ["01 - Intro.md"]


ATOMS = ["├── ", "│   ", "- ", "  ", "\n", "\n", "```\n", "engine", "/", "cogs.py", "**", "`", ".."]


@settings(max_examples=400)
@given(run_of(*ATOMS, "[a](b)", "# ", ", ", "📁", "...", "tools", most=30) | st.text())
def test_no_text_raises(text):
    results = trees_in(text, FILES)
    assert to_guide([each for each in results if not each.skipped]).text


def test_a_name_that_stands_as_a_file_and_as_a_directory():
    text = "<!-- navguide: base=. -->\n" + fenced("├── x", "└── x", "    └── ...")
    results = trees_in(text, [])
    assert to_guide(results).text == block("- x")


@pytest.fixture
def project(folder):
    rows = ["├── engine/  # The engine,", "│            # which turns", "│   ├── cogs.py (gears)"]
    rows += ["│   └── ...", "├── logs/", "├── out", "├── gone.py", "└── tools"]
    folder.write(".gitignore", "logs/*\nout/\n").add(*FILES)
    return folder.write("CLAUDE.md", fenced(*rows))


def test_the_command(project):
    project.write("tools/README.md", "- `oil.sh`\n- `wrench.sh`\n").write("AGENTS.md", b"\xff")
    done = project.run("scan")
    assert (done.returncode, done.stdout) == (1, "checked 2 trees and 6 entries in 4 documents\n")
    assert project.faults("scan") == ["-:skipped-path", "8:missing-path"]
    assert project.run("scan", "CLAUDE.md", "--post-tool-use-hook").returncode == 2
    assert project.faults("scan", "README.md", "absent") == ["-:no-tree", "-:unreadable"]


def test_a_skipped_tree_says_why(project):
    project.write("README.md", fenced("├── a.py", "└── b.py"))
    assert project.faults("scan", "README.md") == ["2:skipped-tree"]
    assert "README.md:2: skipped: none of its paths" in project.run("scan", "-v").stderr


def test_import(project):
    assert project.faults("import", "CLAUDE.md", "-o", GUIDE) == ["8:stale-import"]
    assert project.read() == block(
        "- engine/ # The engine, which turns",
        "  - cogs.py # gears",
        "  - ... # more",
        "- gone.py",
        "- tools/",
    )
