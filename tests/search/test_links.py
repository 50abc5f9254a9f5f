"""A search reads nothing outside the root."""

import pytest

from tests.servers.test_mcp import call_tools
from tests.support import posix_only

pytestmark = posix_only


@pytest.mark.parametrize(("base", "count"), [("./base", 1), ("./linked", 0)])
def test_tsconfig_extends_only_the_project_s_files(repo, base, count):
    repo.write("base.json", '{"compilerOptions": {"paths": {"@/*": ["lib/*"]}}}')
    repo.write("../base.json", repo.read("base.json")).add("linked.json -> ../base.json")
    repo.write("tsconfig.json", f'{{"extends": "{base}"}}').write("lib/a.ts", "export let cart")
    repo.write("b.ts", 'import {cart} from "@/a"')
    assert len(repo.json("uses", "lib/a.ts")["uses"]) == count


def test_linked_files_and_notes_are_not_searched(repo):
    repo.write("../secret.py", "def hunter2(): ...\n").add(
        "src/a.py", "src/b.py -> ../../secret.py"
    )
    repo.write("../notes.md", "<!-- navguide notes -->\nhunter2\n")
    repo.add(".pi-map.md", "src/.pi-map.md -> ../../notes.md")
    assert repo.json("find", "hunter2")["results"] == []


def test_no_tool_takes_a_path_among_git_s_files(repo):
    repo.write(".git/secret.py", "def hunter2(): ...\n").add("a.py -> .git/secret.py")
    calls = [
        *(("outline_file", {"path": path}) for path in ("a.py", ".git/secret.py")),
        ("lint_documents", {"path": ".git/secret.py"}),
        ("read_map", {"directory": ".git"}),
    ]
    assert all("outside the root" in answer for answer in call_tools(repo, calls))
