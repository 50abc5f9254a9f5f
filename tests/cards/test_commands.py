import json
import re
import sys

import pytest

from tests.cards.helpers import card
from tests.servers.lsp_client import Editor
from tests.servers.test_mcp import call_tools
from tests.support import posix_only

INDEX = ".llmnav/cache/index.json"


@pytest.fixture
def shop(folder):
    refund = card(
        "shop.pay.refund",
        "search=chargeback|退款流程",
        "rel=policy>shop.pay.rules",
        scope="symbol",
        role="Return money for cancelled orders.",
    )
    folder.write("api/pay.py", f"{refund}def refund(order):\n    return 1\n")
    folder.write("rules.py", card("shop.pay.rules", role="Decide who qualifies."))
    folder.write(".llmnav/ids.jsonl", '{"id":"shop.old","state":"redirect","to":"shop.pay.refund"}')
    return folder.write(
        ".llmnav/lexicon.json", '{"version": 1, "aliases": {"ban": "shop.pay.rules"}}'
    )


def generated(folder):
    return {
        name: data for name, data in folder.files().items() if re.match(r"\.llmnav/(?!state)", name)
    }


def test_generate(shop):
    assert set(shop.faults("cards", "generate", "--check")) == {"-:would-change"}
    shop.ok("cards", "init", "--agents", "all")
    assert "cards query" in shop.read("CLAUDE.md")
    catalog = shop.read(".llmnav/cache/modules/shop.pay.txt")
    shop.write("a.py", card("shop.pay.a")).write(
        "api/pay.py", shop.read("api/pay.py").replace("(order)", "()")
    )
    result = json.loads(shop.ok("cards", "index", "--json"))
    assert [each["code"] for each in result["diagnostics"]] == ["LNV009"]
    assert [
        (each["id"], each["change"], each["dimensions"][0]) for each in result["changedCards"]
    ] == [
        ("shop.pay.a", "added", "semantic"),
        ("shop.pay.refund", "modified", "structure"),
    ]
    assert result["affectedBoundaries"][0]["boundaries"][0]["kind"] == "route"
    assert [each["id"] for each in result["affectedCatalogs"]] == ["shop.pay"]
    assert shop.read(".llmnav/cache/modules/shop.pay.txt").startswith(catalog)
    assert shop.read(".llmnav/order.lock").split() == [
        "shop.pay.refund",
        "shop.pay.rules",
        "shop.pay.a",
    ]
    assert (
        shop.read(INDEX)
        == json.dumps(json.loads(shop.read(INDEX)), indent=2, sort_keys=True, ensure_ascii=False)
        + "\n"
    )
    shop.write("rules.py", shop.read("rules.py").replace("\n", "\r\n"))
    assert shop.ok("cards", "generate", "--full", "--check") == ""
    before = generated(shop.write("b.py", card("Bad")))
    assert (shop.run("cards", "generate").returncode, generated(shop)) == (1, before)


@posix_only
@pytest.mark.parametrize("step", range(1, 7))
def test_a_kill_at_any_step_leaves_the_old_state_or_the_new(shop, step):
    shop.write(".llmnav/state/.gitignore", "*\n")
    old = generated(shop)
    shop.ok("cards", "check")  # So that no cache is written below.
    program = f"""if True:
        import itertools, os, runpy
        calls, replace = itertools.count(1), os.replace
        os.replace = lambda *a: os.kill(os.getpid(), 9) if next(calls) == {step} else replace(*a)
        runpy.run_module("navguide", run_name="__main__")"""
    assert shop.call(sys.executable, "-c", program, "cards", "generate").returncode == -9
    is_new = shop.run("cards", "generate", "--check").returncode == 0
    assert is_new == (step > 1) == (generated(shop) != old)
    assert not [name for name in generated(shop) if name.endswith(".tmp")]


def test_queries_need_no_generate(shop):
    def ids(text):
        return [each["id"] for each in shop.json("cards", "query", text)["results"]]

    assert (
        ids("cancelling") == ids("退款") == ids("shop.old") == ["shop.pay.refund", "shop.pay.rules"]
    )
    assert (ids("ban money")[0], ids("bank")) == ("shop.pay.rules", [])
    assert shop.json("cards", "show", "change-me/shop.old")["symbol"] == "refund"
    assert shop.json("find", "chargeback")["results"][0]["description"].startswith("Return money")


def test_context_and_imported_graphs(shop):
    graph = {
        "schemaVersion": 1,
        "definitions": [{"id": "bank.wire", "symbol": "wire", "path": "w.go"}],
    }
    graph["references"] = [{"from": "bank.wire", "to": "shop/shop.pay.rules", "kind": "calls"}]
    for name in ("one", "two"):
        shop.write(f"{name}.json", json.dumps(graph | {"repositoryId": name}))
    settings = {"repositoryId": "shop", "graph": {"indexFiles": ["one.json", "two.json"]}}
    shop.write(".llmnav/config.json", json.dumps(settings))
    assert (
        "ambiguous: one/bank.wire, two/bank.wire" in shop.run("cards", "show", "bank.wire").stderr
    )
    found = shop.json("cards", "context", "shop.old", "--depth", "2", "--max-edges", "2")
    assert found["included"] == ["shop.pay.refund", "shop.pay.rules", "one/bank.wire"]
    shop.write("big.py", card("a.big", f"invariant={'长' * 900}"))
    assert 100 < len(shop.ok("cards", "context", "a.big", "--budget", "128")) <= 128 * 4


def test_eval(shop):
    cases = ".llmnav/eval/queries.jsonl"
    assert "no cases" in shop.write(cases, "# none\n").run("cards", "eval").stderr
    lines = [
        json.dumps({"query": "money", "expected": [id]}) for id in ("shop.old", "shop.pay.rules")
    ]
    done = shop.write(cases, "\n".join(lines)).run("cards", "eval", "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["recall_at_1"], result["recall_at_5"], result["mrr"]) == (
        1,
        0.5,
        1,
        0.75,
    )


def test_audit_and_explain(shop):
    shop.write("pyproject.toml", '[project]\nname = "x"\nscripts = { x = "pkg.main:run" }\n')
    shop.write("pkg/__init__.py", "from .main import run\n").write(
        "pkg/main.py", "def run(): ...\n"
    )
    dispositions = [
        {"path": p, "reason": "Looked at, and trivial."} for p in ("api/pay.py", "gone.py")
    ]
    shop.write(".llmnav/config.json", json.dumps({"audit": {"dispositions": dispositions}}))
    done = shop.run("cards", "audit", "--fail-on", "high", "--json")
    result = json.loads(done.stdout)
    assert [(each["path"], each["level"]) for each in result["candidates"]] == [
        ("pkg/main.py", "high")
    ]
    assert (done.returncode, result["stale_dispositions"]) == (1, ["gone.py"])
    assert shop.json("cards", "explain", "api/pay.py")["status"] == "dismissed"
    assert "not scanned" in shop.run("cards", "explain", "pyproject.toml").stderr


def test_migrate_and_doctor(shop):
    shop.write(".llmnav/config.json", '{"repositoryId": "shop"}').add(
        ".llmnav/cache/graph.json", ".llmnav/cache/mine"
    )
    assert shop.run("cards", "migrate").returncode == shop.run("cards", "doctor").returncode == 1
    shop.ok("cards", "migrate", "--write")
    assert {".llmnav/cache/graph.json", ".llmnav/cache/mine"} & set(shop.files()) == {
        ".llmnav/cache/mine"
    }
    assert shop.json("cards", "doctor")["ok"]
    for each in shop.json("cards", "bundle")["partitions"]:
        assert each["text"] == shop.read(each["file"])


def test_format_check_and_their_descriptions(shop):
    tidy = shop.read("rules.py")
    shop.write("rules.py", tidy.replace("# id", "#id").encode() + b"# \xff\n")
    assert shop.ok("cards", "check", "api") == ""
    (task,) = json.loads(shop.ok("cards", "editor", "vscode"))["tasks"]
    line = shop.run(*task["args"]).stderr.strip()
    assert re.fullmatch(task["problemMatcher"]["pattern"]["regexp"], line)[6] == "LNV010"
    assert "::error file=rules.py,line=1" in shop.run("cards", "check", "--format", "github").stderr
    shop.ok("cards", "format")
    assert (shop / "rules.py").read_bytes() == tidy.encode() + b"# \xff\n"
    assert "stability" in shop.json("cards", "spec")["keys"]
    assert shop.json("cards", "tools")["tools"][0]["inputSchema"]["required"] == ["id"]


def test_the_servers(shop):
    shown, context = call_tools(
        shop, [(name, {"id": "shop.old"}) for name in ("show_card", "card_context")]
    )
    assert (shown["path"], len(context["included"])) == ("api/pay.py", 2)
    with Editor(shop) as editor:
        text = card("shop.new", "rel=policy>shop.old")
        assert editor.type(text, "new.py").faults() == []
        assert editor.type(text.replace("old", "gone"), "new.py").faults() == ["4:LNV008"]
