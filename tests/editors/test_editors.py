import json
import os
import re
import shutil
import zipfile

import pytest
from hypothesis import given, settings

import navguide
from scripts import textmate
from tests.guide import strategies
from tests.support import CHECKOUT, GUIDE, NAVGUIDE, Folder, block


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
