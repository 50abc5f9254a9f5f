import pytest

from navguide.cards import find_cards

CARD = (
    "/* llmnav/1 symbol\nid=shop.pay\nrole=Takes the payment for a cart.\nstability=contract\n*/\n"
)


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("{}app.post('/pay', (c) => c)", "POST /pay"),
        ("{}test.skip(`pays twice`, () => 1)", "pays twice"),
        ("class A {{\n{}#pay(x) {{\n}}\n}}", "A.#pay"),
        ("{}cache.get('key')", None),
    ],
)
def test_what_a_card_attaches_to(code, name):
    (card,) = find_cards("a.ts", code.format(CARD))
    assert (card.declaration and card.declaration.name) == name


def test_an_alias_counts_in_find(folder):
    folder.write("a.ts", f"{CARD}function a() {{}}").add("b.ts")
    folder.write(".llmnav/lexicon.json", '{"version": 1, "aliases": {"till": "shop.pay"}}')
    assert folder.json("find", "till")["results"][0]["path"] == "a.ts"
