import json
import os
import re
import select
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings

import navguide
from scripts import textmate
from tests.guide import strategies
from tests.support import CHECKOUT, GUIDE, NAVGUIDE, ON_PATH, Folder, block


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


@pytest.mark.outside
def test_neovim_with_the_documented_set_up(repo):
    set_up = re.search(r"```lua\n(.*?)```", Folder(CHECKOUT).read("docs/editors.md"), re.DOTALL)[1]
    session = f"""{set_up}
        vim.cmd("filetype on | edit {GUIDE}")
        assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 1 end))
        io.stdout:write(vim.diagnostic.get(0)[1].code)
        vim.api.nvim_win_set_cursor(0, {{ 2, 3 }})
        vim.lsp.buf.code_action({{ apply = true, filter = function(a) return a.isPreferred end }})
        assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end))
        vim.cmd("write")"""
    repo.add("main.py").guide("- Main.py # entry").write("../drive.lua", session)
    env = {"PATH": os.pathsep.join([os.path.dirname(NAVGUIDE), os.environ["PATH"]])}
    done = repo.call("nvim", "--clean", "--headless", "-l", "../drive.lua", env=env)
    assert (done.stdout, repo.read()) == ("case-mismatch", block("- main.py # entry")), done.stderr


def documented(page, heading, language):
    text = Folder(CHECKOUT).read(f"docs/{page}.md").partition(heading)[2]
    return re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.outside
@pytest.mark.parametrize("document", ["# Map\n\n{}", "```\n\n```\n```text\n{}```\n"])
def test_neovim_highlights_a_guide_in_markdown(folder, document):
    env = {"XDG_CONFIG_HOME": str(folder / "config")}
    assert (
        Folder(CHECKOUT)
        .call("bash", "-ec", documented("grammar", "### Neovim", "sh"), env=env)
        .returncode
        == 0
    )
    text = document.format(block("- src/ # code"))
    row = text.split("\n").index("- src/ # code")
    session = f"""
        vim.cmd("filetype plugin on | edit {GUIDE}")
        vim.treesitter.get_parser():parse(true)
        for _, column in ipairs({{ 0, 3, 10 }}) do
          local captures = vim.treesitter.get_captures_at_pos(0, {row}, column)
          io.stdout:write(captures[#captures].lang, ":", captures[#captures].capture, " ")
        end"""
    done = (
        folder.write(GUIDE, text)
        .write("drive.lua", session)
        .call("nvim", "--headless", "-l", "drive.lua", env=env)
    )
    assert done.stdout.split() == [
        f"navguide:{e}" for e in ("punctuation.special", "type", "comment")
    ], done.stderr


@pytest.mark.outside
def test_helix_with_the_documented_set_up(repo):
    import pty
    import termios

    runtime = Path(shutil.which("hx")).parent.parent / "libexec/helix/runtime"
    env = {"XDG_CONFIG_HOME": str(repo / "../config"), "HELIX_RUNTIME": str(runtime), **ON_PATH}
    assert (
        Folder(CHECKOUT)
        .call("bash", "-ec", documented("grammar", "### Helix", "sh"), env=env)
        .returncode
        == 0
    )
    languages = (
        documented("editors", "## Helix", "toml"),
        documented("grammar", "### Helix", "toml"),
    )
    config = repo.sub("../config/helix").write("languages.toml", "\n".join(languages))
    config.write("themes/t.toml", 'type = "#010203"\n"ui.selection" = "#000000"')
    config.write(
        "config.toml", 'theme = "t"\n[editor]\ntrue-color = true\nend-of-line-diagnostics = "hint"'
    )
    repo.add("src/main.py").guide("- src/", "  - Main.py")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (20, 200))
    env |= {"TERM": "xterm"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    wanted, screen = (rb"38[;:]2[;:]+1[;:]2[;:]3[^s]*src/", rb"letter"), b""
    with subprocess.Popen(
        ["hx", GUIDE], cwd=repo.path, env=os.environ | env, start_new_session=True, **streams
    ) as helix:
        while (
            not all(re.search(each, screen) for each in wanted)
            and select.select([ours], [], [], 30)[0]
        ):
            screen += os.read(ours, 1 << 16)
        helix.kill()
    assert all(re.search(each, screen) for each in wanted), screen[-3000:]
