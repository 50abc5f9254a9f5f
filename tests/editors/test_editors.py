import json
import os
import re
import select
import shutil
import subprocess
import zipfile

import pytest
from hypothesis import given, settings

import navguide
from scripts import textmate
from tests.guide import strategies
from tests.support import CHECKOUT, GUIDE, ON_PATH, Folder, block, documented


def test_the_textmate_grammar_is_current():
    assert textmate.TARGET.read_text(encoding="utf-8") == textmate.render()


@pytest.fixture(scope="module")
def extension(tmp_path_factory):
    copy = Folder(tmp_path_factory.mktemp("extension"))
    shutil.copytree(textmate.TARGET.parent, copy.path, dirs_exist_ok=True)
    done = copy.call("npm", "install")
    assert done.returncode == 0, done.stderr
    return copy


@pytest.mark.outside
def test_scopes_match_the_parse_tree_and_the_extension_packages(extension):
    texts = [Folder(CHECKOUT).read(), block("- a").replace(">", " ignore = 'false' >", 1)]

    @settings(max_examples=1000)
    @given(strategies.lines.map(block))
    def collect(text):
        texts.extend([] if navguide.parse(text).diagnostics else [text])

    collect()
    assert len(texts) > 200
    script, env = CHECKOUT / "tests/editors/scopes.js", {"NODE_PATH": "node_modules"}
    results = json.loads(extension.call("node", script, input=json.dumps(texts), env=env).stdout)
    for text, scopes in zip(texts, results, strict=True):
        assert scopes[-1] == []
        for token in navguide.parse_tree(text).scan_values(lambda t: t.type in textmate.SCOPES):
            found = scopes[token.line - 1][token.column - 1 : token.end_column - 1]
            assert set(found) == {f"{textmate.SCOPES[token.type]}.navguide"}, (text, token)

    assert extension.call("npm", "run", "package").returncode == 0
    packed = zipfile.ZipFile(extension / "navguide.vsix").namelist()
    assert "extension/guide.tmLanguage.json" in packed
    assert "extension/node_modules/vscode-languageclient/node.js" in packed


NEOVIM_GRAMMAR = "### Highlighting in Neovim without the server"
HELIX_GRAMMAR = "### Highlighting in Helix"


@pytest.fixture
def config(tmp_path, monkeypatch):
    """The `~/.config` of a new user, who has set no variable for any editor."""
    for name in list(os.environ):
        if name.startswith(("XDG_", "HELIX_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "new user"))
    return Folder(tmp_path / "new user/.config")


def run_script_under(heading):
    done = Folder(CHECKOUT).call("sh", "-c", documented("editors", heading, "sh"))
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.outside
def test_neovim_with_the_server_alone_highlights_and_repairs(repo, config):
    config.write("nvim/init.lua", documented("editors", "## Neovim", "lua"))
    session = f"""
        vim.cmd("edit {GUIDE}")
        local function tokens() return vim.lsp.semantic_tokens.get_at_pos(0, 1, 13) or {{}} end
        assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 1 and #tokens() > 0 end))
        io.stdout:write(vim.diagnostic.get(0)[1].code, " ", tokens()[1].type)
        vim.api.nvim_win_set_cursor(0, {{ 2, 3 }})
        vim.lsp.buf.code_action({{ apply = true, filter = function(a) return a.isPreferred end }})
        assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end))
        vim.cmd("write")"""
    repo.add("main.py").guide("- Main.py # entry").write("../drive.lua", session)
    init = config / "nvim/init.lua"
    done = repo.call("nvim", "--headless", "-u", init, "-l", "../drive.lua", env=ON_PATH)
    assert done.stdout == "case-mismatch comment", done.stderr
    assert repo.read() == block("- main.py # entry")


@pytest.mark.outside
@pytest.mark.parametrize("document", ["# Map\n\n{}", "```\n\n```\n```text\n{}```\n"])
def test_neovim_highlights_a_guide_in_markdown(folder, config, document):
    run_script_under(NEOVIM_GRAMMAR)
    text = document.format(block("- src/ # code"))
    row = text.split("\n").index("- src/ # code")
    session = f"""
        vim.cmd("filetype plugin on | edit {GUIDE}")
        vim.treesitter.get_parser():parse(true)
        for _, column in ipairs({{ 0, 3, 10 }}) do
          local captures = vim.treesitter.get_captures_at_pos(0, {row}, column)
          io.stdout:write(captures[#captures].lang, ":", captures[#captures].capture, " ")
        end"""
    folder.write(GUIDE, text).write("drive.lua", session)
    done = folder.call("nvim", "--headless", "-l", "drive.lua")
    assert done.stdout.split() == [
        f"navguide:{e}" for e in ("punctuation.special", "type", "comment")
    ], done.stderr


@pytest.mark.outside
@pytest.mark.parametrize(
    ("heading", "directory"), [(NEOVIM_GRAMMAR, "nvim/after"), (HELIX_GRAMMAR, "helix/runtime")]
)
def test_the_steps_keep_a_users_own_query_and_can_be_repeated(config, heading, directory):
    query, own = f"{directory}/queries/markdown/injections.scm", "; extends\n; My own rules.\n"
    config.write(query, own)
    run_script_under(heading)
    run_script_under(heading)
    ours = Folder(CHECKOUT).read("grammar/tree-sitter/markdown/injections.scm")
    assert config.read(query) == own + ours


@pytest.mark.outside
def test_helix_with_the_documented_set_up(repo, config):
    import pty
    import termios

    run_script_under(HELIX_GRAMMAR)
    languages = (documented("editors", heading, "toml") for heading in ("## Helix", HELIX_GRAMMAR))
    helix_config = config.sub("helix").write("languages.toml", "\n".join(languages))
    theme = 'type = "#010203"\n"markup.bold" = "#040506"\n"ui.selection" = "#000000"'
    helix_config.write("themes/t.toml", theme)
    helix_config.write(
        "config.toml", 'theme = "t"\n[editor]\ntrue-color = true\nend-of-line-diagnostics = "hint"'
    )
    repo.add("src/main.py").write(GUIDE, "A **bold** word.\n\n" + block("- src/", "  - Main.py"))
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (20, 200))
    env = os.environ | ON_PATH | {"TERM": "xterm"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    wanted = {
        "the guide's highlighting": rb"38[;:]2[;:]+1[;:]2[;:]3[^s]*src/",
        "Markdown's own highlighting": rb"38[;:]2[;:]+4[;:]5[;:]6[^b]*bold",
        "the diagnostic": rb"letter",
    }
    screen = b""

    def missing():
        return [name for name, pattern in wanted.items() if not re.search(pattern, screen)]

    with subprocess.Popen(
        ["hx", GUIDE], cwd=repo.path, env=env, start_new_session=True, **streams
    ) as helix:
        while missing() and select.select([ours], [], [], 30)[0]:
            screen += os.read(ours, 1 << 16)
        helix.kill()
    assert missing() == [], screen[-3000:]
