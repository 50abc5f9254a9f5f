import json
import re
import sys

import pytest
from hypothesis import find, given, settings
from lark import Lark

import navguide
from navguide.core.diagnostics import has_errors
from tests.guide import strategies
from tests.guide.peg import Peg
from tests.support import CHECKOUT, block

PEG = Peg()
one_line_guides = strategies.lines.map(block)


def by_lark(text):
    guide, diagnostics = navguide.parse(text)
    if has_errors(diagnostics):
        return None
    if guide.ignored:
        return "ignored"
    return [
        (
            line.depth,
            [each.path + "/" * isinstance(each, navguide.Directory) for each in line.targets],
            line.comment,
        )
        for line in guide.lines
    ]


@settings(max_examples=1200)
@given(one_line_guides)
def test_grammars_agree_on_lines(text):
    assert by_lark(text) == PEG.read(text)


@settings(max_examples=600)
@given(strategies.documents())
def test_grammars_agree_on_documents(text):
    assert by_lark(text) == PEG.read(text)


@pytest.mark.parametrize(
    ("old", "new", "texts"),
    [
        ('indent ~"[-*+]"', 'indent ~"[-*]"', one_line_guides),
        ('(placeholder / path) !"#/"', "(placeholder / path)", one_line_guides),
        ("((ellipsis / (dot dot?))", "((ellipsis / dot)", one_line_guides),
        ('~"ignore"i', '"ignore"', strategies.documents()),
    ],
)
def test_a_change_to_one_grammar_is_noticed(old, new, texts):
    original = navguide.grammar_text("guide.peg")
    assert old in original
    changed = Peg(original.replace(old, new))
    search = settings(max_examples=5000, phases=["generate"])
    witness = find(texts, lambda text: by_lark(text) != changed.read(text), settings=search)
    assert by_lark(witness) == PEG.read(witness)


def samples(name):
    pattern = r"((?:^(?:#|//) e\.g\. .*\n)+)\??(\w+)"
    found = re.findall(pattern, navguide.grammar_text(name), re.MULTILINE)
    return [
        (rule, json.loads(line.partition("e.g. ")[2]))
        for lines, rule in found
        for line in lines.splitlines()
    ]


def test_every_peg_rule_parses_its_samples():
    assert {rule for rule, _ in samples("guide.peg")} == set(PEG.grammar)
    for rule, text in samples("guide.peg"):
        assert PEG.match(rule, text) is not None, (rule, text)


@pytest.mark.parametrize("name", sorted(path.name for path in CHECKOUT.glob("grammar/*.lark")))
def test_every_lark_rule_parses_its_samples(name, caplog):
    source = navguide.grammar_text(name)
    rules = sorted(re.findall(r"^\??([a-z]\w*):", source, re.MULTILINE))
    assert set(rules) <= {rule for rule, _ in samples(name)}
    parser = Lark(source, parser="lalr", start=rules, debug=True)
    assert "conflict" not in caplog.text.lower()
    for rule, text in samples(name):
        if rule.isupper():
            assert re.fullmatch(parser.get_terminal(rule).pattern.to_regexp(), text), rule
        else:
            parser.parse(text, start=rule)


def test_plain_lark_parses_a_block(folder):
    folder.write("block.md", block("- src/ # code", '  - a[.h, " b"]', "- ..."))
    program = """if True:
        import lark, sys
        parser = lark.Lark(open(sys.argv[1], encoding="utf-8").read(), parser="lalr")
        tree = parser.parse(open("block.md").read())
        print(*[child.data for child in tree.children], "navguide" in sys.modules)"""
    done = folder.call(sys.executable, "-c", program, CHECKOUT / "grammar/guide.lark")
    assert done.stdout == "opener line line line closer False\n"
