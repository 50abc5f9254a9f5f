"""The library gives what the commands give."""

import json
import sys

import pytest

import navguide
from navguide import NavguideError
from tests.support import CHECKOUT, Folder, posix_only

URL = "https://docs.example.org"


@pytest.fixture
def shop(repo):
    repo.write("src/pay.py", '"""Takes payments by card."""\ndef charge(card): ...\n')
    repo.write("src/cart.py", "from pay import charge\ndef check_out():\n    charge(1)\n")
    return repo.write("docs/index.md", "# Shop\n\nSells things.\n").commit()


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"describe": True, "budget": 200}, "--describe --budget 200"),
        ({"depth": 0, "exclude": ["docs/"]}, "--depth 0 --exclude docs/"),
    ],
)
def test_a_first_guide_is_what_init_writes(shop, options, flags):
    before = shop.files()
    text, warnings = navguide.first_guide(shop.path, **options)
    assert (shop.files(), warnings) == (before, ())
    shop.ok("init", *flags.split())
    assert text == shop.read()


@pytest.mark.parametrize("subject", ["charge", "src/pay.py"])
def test_uses_are_those_of_the_command(shop, subject):
    found = [use._asdict() for use in navguide.uses(shop.path, subject)]
    assert found
    assert found == shop.json("uses", subject)["uses"]


def test_paths_start_at_the_root_wherever_the_program_runs(shop, monkeypatch):
    shop.write("pay.py", "def other(): ...\n")
    monkeypatch.chdir(shop / "src")
    assert [each.name for each in navguide.outline(shop.path, "pay.py").declarations] == ["other"]
    with pytest.raises(NavguideError, match="neither a file"):
        navguide.uses(shop.path, "./cart.py")


@posix_only
@pytest.mark.parametrize("path", ["gone.py", "src", "../outside.py", "link.py", "image.py"])
def test_an_outline_is_only_of_a_text_file_in_the_root(shop, path):
    shop.write("../outside.py", "def a(): ...").add("link.py -> ../outside.py")
    with pytest.raises(NavguideError, match=path):
        navguide.outline(shop.write("image.py", b"\0").path, path)


def test_a_site_index_is_what_the_command_writes(shop, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    expected = navguide.build_site_index(shop / "docs", shop / "ours", url=URL, check=True)
    assert not (shop / "ours").exists()
    assert navguide.build_site_index(shop / "docs", shop / "ours", url=URL) == expected
    shop.ok("site", "build", "docs", "--url", URL, "--output", "theirs")
    assert shop.sub("ours").files() == shop.sub("theirs").files()
    assert sorted(expected.changed) == sorted(shop.sub("ours").files())
    assert navguide.build_site_index(shop / "docs", shop / "ours", url=URL).changed == ()


def test_only_force_replaces_an_index_that_a_person_wrote(shop):
    site = shop.sub("site").write("llms.txt", "My own words.\n")
    with pytest.raises(NavguideError, match=r"llms\.txt.*force=True"):
        navguide.build_site_index(shop / "docs", site.path, url=URL)
    assert site.files() == {"llms.txt": b"My own words.\n"}
    navguide.build_site_index(shop / "docs", site.path, url=URL, force=True)
    assert site.read("llms.txt").startswith("# Shop")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda root: navguide.first_guide(root / "gone"), "gone"),
        (lambda root: navguide.first_guide(root, budget=0), "0 tokens"),
        (lambda root: navguide.first_guide(root, budget=99, depth=-1), "depth"),
        (lambda root: navguide.first_guide(root, exclude="docs"), "takes a list"),
        (lambda root: navguide.build_site_index(root / "gone", root, url=URL), "gone"),
        (lambda root: navguide.build_site_index(root / "docs", root, url="docs"), "address"),
        (lambda root: navguide.build_site_index(root / ".git/index", root, url=URL), "index"),
        (lambda root: navguide.grammar_text("guide"), "guide.lark, guide.peg"),
        (lambda root: navguide.grammar_text("../README.md"), "no grammar"),
    ],
)
def test_bad_arguments_name_the_cause(shop, call, cause):
    with pytest.raises(NavguideError, match=cause):
        call(shop.path)


def test_the_textmate_grammar_is_found_by_its_name():
    grammar = json.loads(navguide.grammar_text("guide.tmLanguage.json"))
    assert grammar["scopeName"] == "markdown.navguide"


def test_each_part_is_imported_on_first_use():
    def imported_by(statement):
        program = f"import sys, navguide; {statement}; print(*sys.modules)"
        return set(Folder(CHECKOUT).call(sys.executable, "-c", program).stdout.split())

    assert {name for name in imported_by("pass") if "navguide" in name} == {"navguide"}
    loaded = imported_by("navguide.build_site_index, navguide.first_guide, navguide.outline")
    assert "navguide.app.library" in loaded
    assert not loaded & {"navguide.sites", "tree_sitter", "httpx", "typer"}
