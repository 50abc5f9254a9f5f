import json

import pytest

from navguide import NavguideError, cards
from tests.cards.helpers import card
from tests.support import brief

CONFIG, REGISTRY = ".llmnav/config.json", ".llmnav/ids.jsonl"


def faults(folder):
    return brief(
        each for report in cards.check(cards.load(folder.path)) for each in report.diagnostics
    )


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (
            ["invariant=Opens at 06:30, 1:1.", "effect=db.read(a)|fs.read", "rel=cross-repo>x/a.b"],
            [],
        ),
        (["risk=money"], ["1:LNV001", "1:LNV001"]),
        (["invariant=See parse.py:12."], ["4:LNV003"]),
        (["test-status=ok"], ["1:LNV010", "4:LNV003"]),
        (["rel=calls>shop.cart"], ["4:LNV004"]),
        (["owns=Ａ|a"], ["4:LNV005"]),
        (["owns=a", "owns=b"], ["1:LNV005", "1:LNV010"]),
        (["effect=db.read|fs.read(x)"], ["4:LNV005", "4:LNV005"]),
        (["search=Helper"], ["4:LNV007", "4:LNV007"]),
        (["rel=policy>shop.gone"], ["4:LNV008"]),
        (["Owns=a"], ["1:LNV010", "4:LNV011"]),
        ([f"invariant=Rule {n}." for n in range(5)], ["4:LNV013"]),
    ],
)
def test_one_card(folder, fields, expected):
    assert faults(folder.write("a.py", card("shop.cart", *fields))) == expected


def test_roles_and_headers(folder):
    folder.write("a.py", card("a.a", role="😀" * 91)).write("b.py", card("a.b", role="Handles it."))
    folder.write("c.py", card(scope="function")).write(
        "d.py", card("a.a") + "# llmnav/1 is a format\n"
    )
    assert faults(folder) == ["3:LNV006", "3:LNV006", "1:LNV015", "1:LNV002"]


def test_the_registry(folder):
    records = [
        {"id": "a.old", "state": "redirect", "to": "shop.cart"},
        {"id": "a.x", "state": "redirect", "to": "a.y"},
        {"id": "a.y", "state": "replaced", "by": ["a.x"]},
        {"id": "a.lonely", "state": "active"},
    ]
    folder.write(REGISTRY, "\ufeff# note\r\n\r\n" + "\r\n".join(map(json.dumps, records)))
    folder.write("a.py", card("shop.cart", "rel=policy>a.old", "rel=policy>a.x"))
    assert faults(folder) == ["1:LNV012", "1:LNV002", "4:LNV008"]


def test_configuration(folder):
    rule = {"match": ["src/**/*.py"], "scope": "module"}
    settings = {"coverageRules": [rule], "graph": {"indexFiles": ["../g.json"]}}
    folder.write(CONFIG, json.dumps(settings)).add("src/a.py", "src/b.gen.py", "src/build/c.py")
    assert faults(folder.write(".gitignore", "d.py").add("src/d.py")) == ["1:LNV014", "1:LNV001"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('{"lint": {"maxRole": 1}}', "lint.maxRole"),
        ('{"lint": {"maxEffects": true}}', "whole number"),
        ('{"version": 2}', "version"),
        ('{"sourceRoots": [".."]}', "outside"),
        ("[" * 100_000, "deeply"),
    ],
    ids=range(5),
)
def test_bad_configuration(folder, settings, cause):
    with pytest.raises(NavguideError, match=cause):
        faults(folder.write(CONFIG, settings))
