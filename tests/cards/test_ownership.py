"""Which files the card commands may read, replace and remove."""

import json

import pytest

from navguide.cards.records import digest
from tests.cards.helpers import card
from tests.support import posix_only

INDEX, CATALOG = ".llmnav/cache/index.json", ".llmnav/cache/modules/shop.cart.txt"


@pytest.fixture
def shop(folder):
    folder.write("cart.py", card("shop.cart", "owns=totals")).ok("cards", "generate")
    return folder


@pytest.mark.parametrize(
    ("files", "old", "new"),
    [
        ([INDEX, CATALOG], "one order", "a basket"),
        ([INDEX], '"cards"', '"mine": 1, "cards"'),
        ([INDEX], '"cart.py"', '"mine.py"'),
        ([CATALOG], "owns totals\n", ""),
        ([CATALOG], "catalog=shop.cart", "catalog=shop.cart # mine"),
    ],
)
def test_an_edit_needs_force(shop, files, old, new):
    for file in files:
        shop.write(file, shop.read(file).replace(old, new))
    assert shop.faults("cards", "generate") == ["-:not-ours"]
    shop.ok("cards", "generate", "--force")


def test_a_rename_across_sources_and_generated_files_is_no_edit(shop):
    for file in ("cart.py", INDEX, CATALOG):
        shop.write(file, shop.read(file).replace("one order", "a basket"))
    assert shop.json("cards", "generate")["changed"] == [INDEX]


def test_migrate_removes_nothing_outside_its_folder(folder):
    folder.write(".llmnav/config.json", '{"generation": {"cacheDirectory": "web"}}')
    assert folder.add("web/manifest.json").faults("cards", "migrate", "--write") == ["-:not-ours"]


@pytest.mark.parametrize("line", [("lint",), ("cards", "check")])
def test_a_journal_from_a_clone_writes_no_other_file(folder, line):
    folder.write(".llmnav/config.json", '{"generation": {"cacheDirectory": "."}}')
    journal = {"version": 1, "files": {".envrc": [digest(""), "planted"]}}
    folder.write(".llmnav/state/navguide-journal.json", json.dumps(journal)).run(*line)
    assert not (folder / ".envrc").exists()


@posix_only
def test_a_setting_cannot_leave_through_a_link_and_two_dots(folder):
    folder.write("../secret.json", '{"schemaVersion": "hunter2"}')
    folder.add("a/b/", "deep -> a/b", "graph.json -> ../secret.json")
    folder.write(".llmnav/config.json", '{"graph": {"indexFiles": ["deep/../graph.json"]}}')
    assert "leads outside" in folder.run("cards", "check").stderr
