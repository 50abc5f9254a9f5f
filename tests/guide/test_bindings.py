"""The tree-sitter grammar's packages, installed and used as the manual says."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import CHECKOUT, documented

pytestmark = pytest.mark.outside
TREE = "(block (opener) (item (bullet) (path) (comment)) (closer))"


@pytest.fixture
def install(folder, tmp_path):
    """Runs the manual's command on a copy of the grammar, because a build leaves files there."""
    checkout = tmp_path / "checkout"
    leftovers = shutil.ignore_patterns("build", "node_modules", "*.egg-info")
    shutil.copytree(
        CHECKOUT / "grammar/tree-sitter", checkout / "grammar/tree-sitter", ignore=leftovers
    )

    def run(heading, env):
        command = documented("grammar", heading, "sh")
        done = folder.call(
            "sh", "-c", command.replace("CHECKOUT", shlex.quote(str(checkout))), env=env
        )
        assert done.returncode == 0, done.stderr
        return checkout

    return run


def test_pip_install(folder, install):
    assert folder.call(sys.executable, "-m", "venv", "venv").returncode == 0
    programs = folder / "venv/bin"
    checkout = install("### Python", {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"})
    shutil.rmtree(checkout)
    program = documented("grammar", "### Python", "py") + (
        "from tree_sitter import Query\n"
        "print(Query(parser.language, tree_sitter_navguide.HIGHLIGHTS_QUERY).capture_name(0))"
    )
    done = folder.call(programs / "python", "-c", program)
    assert done.stdout.splitlines() == [TREE, "tag"], done.stderr


@pytest.mark.parametrize("copies", ["false", "true"], ids=["linked", "packed"])
def test_npm_install(folder, install, copies):
    # Without `nodedir`, node-gyp downloads the headers that came with Node once more.
    node_home = Path(shutil.which("node")).resolve().parent.parent
    env = {"npm_config_nodedir": str(node_home), "npm_config_install_links": copies}
    folder.write("package.json", "{}")
    install("### Node", env | {"npm_config_audit": "false"})
    program = documented("grammar", "### Node", "js") + (
        "const query = new Parser.Query(navguide, navguide.HIGHLIGHTS_QUERY);\n"
        "console.log(query.captures(tree.rootNode)[0].name);"
    )
    done = folder.write("main.mjs", program).call("node", "main.mjs")
    assert done.stdout.splitlines() == [TREE, "tag"], done.stderr
