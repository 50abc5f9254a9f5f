"""Anchors, globs, tasks, symbols and lines."""

import pytest

from navguide.documents.markdown.anchors import anchors_of
from navguide.documents.markdown.blocks import read_markdown
from tests.references.linting import faults, fixed


def test_anchors_are_github_s():
    text = "# A & B\n# 🚀 Go\n# `foo_bar.py` v1.2\n# x\n# x\n# x-1\n# Über *uns*"
    assert list(anchors_of(read_markdown(text)).sections) == [
        *("a--b", "-go", "foo_barpy-v12", "x", "x-1", "x-1-1", "über-uns")
    ]


def test_an_anchor_follows_its_section(repo):
    repo.write("a.md", '# Setup\nRun it.\n# Use\nCall it.\n<a name="Old"></a>')
    repo.write("CLAUDE.md", "# Top\n[a](a.md#setup) [b](a.md#use) [c](a.md#old) [d](#top)").commit()
    assert faults(repo) == []
    repo.write("a.md", '# Install\nRun it.\n# Other\nNew.\n<a name="Old"></a>').commit()
    assert faults(repo) == ["2:missing-anchor"] * 2
    assert "(a.md#install) [b](a.md#use)" in fixed(repo)


@pytest.mark.parametrize(
    ("name", "field"),
    [
        (".cursor/rules/a.mdc", "globs: none/*.c, web/**/*.{ts,tsx}"),
        (".claude/rules/a.md", "paths:\n  - 'web/**/*.ts'  # Ours"),
        (".github/instructions/a.instructions.md", 'applyTo: "none/*.c,web/**"'),
    ],
)
def test_a_rule_follows_its_directory(repo, name, field):
    text = f"---\n{field}\n---\nBe brief."
    assert faults(repo.add("web/a.ts").write(name, text).commit()) == []
    repo.move("web", "app").commit()
    assert [each[2:] for each in faults(repo)] == ["empty-glob"]
    assert fixed(repo, name) == text.replace("web", "app")


@pytest.mark.parametrize(
    "fields", ["globs: *.ts", "globs: x/*.c\nalwaysApply: true", "globs:", "globs: dist/**"]
)
def test_a_rule_that_is_not_empty(repo, fields):
    repo.add("web/a.ts").write(".gitignore", "dist/")
    assert faults(repo.write(".cursor/rules/a.mdc", f"---\n{fields}\n---\n")) == []


def test_a_glob_in_the_text_needs_proof(repo):
    repo.add("db/a.sql", "db/x.py").write("CLAUDE.md", "`db/*.sql`\n`db/*.never`").commit()
    assert faults(repo.remove("db/a.sql").commit()) == ["1:empty-glob"]


@pytest.mark.parametrize(
    ("command", "file", "text"),
    [
        ("npm run {}", "package.json", '{"scripts": {"NAME": "tsc"}}'),
        ("CI=1 pnpm --filter web {}", "web/package.json", '{"scripts": {"NAME": "tsc"}}'),
        ("cd web && yarn {}", "web/package.json", '{"scripts": {"NAME": "tsc"}}'),
        ("make -C docs V=1 {}", "docs/Makefile", "X := 1\nNAME: a\n\tcc a\n"),
        ("just {} arg", "justfile", "x := 'a'\nNAME p='1':\n  cc a\n"),
        ("task {}", "Taskfile.yml", "version: 3\ntasks:\n  NAME:\n    cmds: [cc a]\n"),
        ("uv run poe {}", "pyproject.toml", '[tool.poe.tasks]\nNAME = "cc a"'),
        ("mise run {}", "mise.toml", '[tasks.NAME]\nrun = "cc a"'),
        ("tox -e py312,{}", "tox.ini", "[testenv:NAME]\ncommands = cc a"),
        ("nox -s {}", "noxfile.py", "@nox.session\ndef NAME(s):\n    s.run('cc')"),
    ],
)
def test_a_task_follows_its_body(repo, command, file, text):
    repo.write(file, text.replace("NAME", "check")).write(
        "CLAUDE.md", f"`{command.format('check')}`"
    )
    assert faults(repo.commit()) == []
    assert faults(repo.write(file, text.replace("NAME", "vet")).commit()) == ["1:missing-task"]
    assert fixed(repo) == f"`{command.format('vet')}`"


def test_tasks_that_need_no_declaration(repo):
    repo.write("package.json", '{"devDependencies": {"vitest": "1"}}').add("notes")
    repo.write("Makefile", "include more.mk\ntest-%:\n\ttrue\n").write("more.mk", "a b:\n")
    commands = "pnpm vitest; pnpm install; bun test; npm run <x>; make b test-db notes; make"
    assert faults(repo.write("CLAUDE.md", f"`{commands}`\n`make c`").commit()) == [
        "2:missing-task?"
    ]


def test_a_symbol_follows_its_body(repo):
    repo.write("pay.py", "def charge_card(x):\n    return x + 1\n")
    repo.write("CLAUDE.md", "`pay.charge_card(x)`\n```py\ncharge_card(1)\n```").commit()
    repo.write("pay.py", "# Was charge_card.\ndef take_payment(x):\n    return x + 1\n").commit()
    assert faults(repo) == ["1:missing-symbol?", "3:missing-symbol?"]
    assert fixed(repo) == "`pay.take_payment(x)`\n```py\ntake_payment(1)\n```"


def test_a_symbol_that_moved_or_was_never_ours(repo):
    repo.write(
        "a.ts", "import { useEffect } from 'react'\nexport function loadAll() { useEffect() }"
    )
    repo.write("CLAUDE.md", "`useEffect`, `loadAll()`, `neverSeen()`").commit()
    repo.write("a.ts", "").write("untracked.ts", "export const loadAll = 1")
    assert faults(repo) == []
    (repo / "untracked.ts").unlink()
    assert faults(repo) == ["1:missing-symbol?"]


@pytest.mark.parametrize(("head", "left"), [("Store", ["1:missing-symbol?"]), ("Store(File)", [])])
def test_a_member_that_left_its_type(repo, head, left):
    repo.write("b.py", "class File:\n    def close(self): ...\n").write(
        "CLAUDE.md", "`Store.close()`"
    )
    repo.write("a.py", "class Store:\n    def close(self): ...\n").commit()
    assert faults(repo.write("a.py", f"class {head}:\n    x = 1\n").commit()) == left


def test_lines_follow_their_text_even_through_a_rename(repo):
    lines = [f"statement number {n}\n" for n in range(1, 20)]
    text = "[a.py:3](a.py#L3-L4)\n`a.py:9`\n`a.py:99`"
    repo.write("a.py", "".join(lines)).write("CLAUDE.md", text).commit()
    repo.write("a.py", "".join(["new\n", *lines[:8], *lines[9:]])).commit()
    assert faults(repo) == ["1:moved-line?", "2:moved-line?"]
    repo.move("a.py", "b.py").commit()
    assert fixed(repo).startswith("[b.py:4](b.py#L4-L5)\n")


def test_a_comment_follows_a_renamed_symbol(repo):
    repo.write("src/pay.py", "def charge_card():\n    return 1\n").add("src/b.py")
    repo.write(
        "CLAUDE.md", "```\nsrc/\n├── pay.py  # charge_card, on GitHub\n└── b.py\n```"
    ).commit()
    repo.write("src/pay.py", "def take_money():\n    return 1\n").commit()
    assert faults(repo) == ["3:stale-comment?"]
    assert "# take_money, on GitHub" in fixed(repo)


@pytest.mark.parametrize(
    ("last", "left"), [("  - c.py", ["2:unlisted-directory?"]), ("  - ...", [])]
)
def test_new_directories_are_one_warning(repo, last, left):
    repo.add("p/a/x", "p/b/x", "p/c.py").guide("- p/", "  - a/", "  - b/", last).commit()
    assert faults(repo.add("p/d/x", "p/e/x", "p/.hidden/x").commit()) == left


@pytest.mark.parametrize(
    ("claude", "left"),
    [("Be brief.", ["0:hidden-instructions?"]), ("@AGENTS.md", []), ("Never push.\nHi", [])],
)
def test_hidden_instructions(folder, claude, left):
    assert faults(folder.write("AGENTS.md", "Never push.").write("CLAUDE.md", claude)) == left


@pytest.mark.parametrize("text", ["Run `npm run tests`.\n", "```sh\nnpm run tests\n```\n"])
def test_a_command_with_no_break_spaces(repo, text):
    repo.write("package.json", '{"scripts": {"test": "x"}}')
    repo.write("CLAUDE.md", text.replace(" ", "\xa0"))
    assert "missing-task" in str(faults(repo))


@pytest.mark.parametrize("line", ["`--fast` reads {}.", "| a | b |\n|-|-|\n| `--fast` | {} |"])
def test_a_line_that_starts_with_a_flag_is_read(repo, line):
    repo.add("src/a.py").write("CLAUDE.md", line.format("`src/a.py`") + "\n").commit()
    assert fixed(repo.move("src/a.py", "src/b.py")) == line.format("`src/b.py`") + "\n"
