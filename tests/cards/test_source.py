import pytest
from hypothesis import given, settings

from navguide import NavguideError
from navguide.cards import find_cards, format_source
from tests.cards.helpers import card
from tests.guide.strategies import run_of

BLOCK = "/* llmnav/1 module\nid=shop.cart\n*/"


@pytest.mark.parametrize(
    ("path", "text", "count"),
    [
        ("a.py", f'x = """\n{card()}"""\n', 0),
        ("a.py", f"half = 7 // 2\n{card()}", 1),
        ("a.py", f"# {BLOCK}\n", 0),
        ("a.py", f"{BLOCK}\n", 1),
        ("a.go", f"var a = `\\`\n{BLOCK}\nvar b = `{BLOCK}`\n", 1),
        ("a.rs", f'const A: &str = r#"{BLOCK}"#;\nfn f<\'a>() {{}}\n{BLOCK}', 1),
        ("a.ts", f"const quote = /'/;\n{BLOCK}\nconst b = `${{1}}{BLOCK}`", 1),
        ("a.c", f"/*\n{card(prefix='// ')}*/\n", 0),
        ("a.rb", f"x = <<~TEXT\n{card()}TEXT\n", 0),
        ("a.sh", f"rm out/*\n{card()}cat <<END\n{card()}END\n", 1),
        ("a.sql", f"select 'it''s';\n{card(prefix='-- ')}/*\n{card(prefix='-- ')}*/", 1),
        ("a.swift", f"/* note */{BLOCK}\n/* {BLOCK} */", 1),
        ("a.svelte", f"<p>Don't</p>\n<script>\n{BLOCK}\nlet a = `{BLOCK}`</script>", 1),
    ],
)
def test_only_real_comments_are_cards(path, text, count):
    assert len(find_cards(path, text)) == count


@pytest.mark.parametrize(
    ("path", "code", "name"),
    [
        ("a.py", "\n# note\n@app.route(\n  '/',\n)\nasync def view(): ...", "view"),
        ("a.py", "print(1)\ndef later(): ...", None),
        ("a.py", "X = 1", None),
        ("a.rs", "#[derive(Debug)]\npub struct Cart;", "Cart"),
        ("a.ts", "@Injectable()\nexport class Cart {}", "Cart"),
        ("a.ts", "start();", None),
        ("a.kt", "@Throws(E::class)\nsuspend fun add(x: Int) {}", "add"),
        ("a.dart", "Future<void> add(int x) async {}", "add"),
        ("a.sh", "add() {\n:\n}", "add"),
        ("a.sh", "echo add", None),
    ],
)
def test_attachment(path, code, name):
    prefix = "# " if path.endswith((".py", ".sh")) else "// "
    (found,) = find_cards(path, card(scope="symbol", prefix=prefix) + code)
    assert (found.declaration and found.declaration.name) == name


def test_formatting_changes_nothing_outside_a_card():
    loose = "x(); /*\r\nLLMNAV/1 File\r\n * search=a| b\r\n * id=a.b\r\n * search=c */ y();\n"
    tidy = "x(); /* llmnav/1 file\r\nid=a.b\r\nsearch=a|b|c\r\n*/ y();\n"
    unsafe = "/* llmnav/1 file\nid=a.b\nid=a.c */"
    text, left = format_source("a.js", f"\ufeff{loose}{unsafe}\udcff")
    assert (text, len(left)) == (f"\ufeff{tidy}{unsafe}\udcff", 1)


ATOMS = ["/* llmnav/1 file", "// llmnav/1 symbol\n", "\n", "\r\n", "// ", "*/", "// /llmnav\n", " "]


@settings(max_examples=500)
@given(run_of(*ATOMS, *ATOMS, "id=a.b", "owns=x|", "* ", "é", "`", "let a", most=14))
def test_formatting_keeps_meaning_and_settles(text):
    formatted = format_source("a.js", text).text
    assert format_source("a.js", formatted).text == formatted
    meanings = [[each.meaning for each in find_cards("a.js", t)] for t in (text, formatted)]
    assert meanings[0] == meanings[1]


def test_limits():
    with pytest.raises(NavguideError, match="10,000 cards"):
        find_cards("a.js", BLOCK * 10_001)
    with pytest.raises(NavguideError, match="overlapping"):
        find_cards("a.js", "/* llmnav/1 file x" * 9000)
    with pytest.raises(NavguideError, match="1,000 lines"):
        find_cards("a.js", "/* llmnav/1 file" + "\nx" * 2000)
