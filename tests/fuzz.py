"""Coverage-guided fuzzing of one parser. It needs atheris, which the tests do not install.

python -m tests.fuzz guide|tree|card|site CORPUS_DIRECTORY -max_total_time=600 -timeout=10
"""

import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["navguide"]):
    from navguide import cards, sites
    from navguide.checks.model import Document
    from navguide.core.errors import NavguideError
    from navguide.guide.edit import fix, format
    from navguide.guide.syntax import parse
    from navguide.repo.repository import Repository
    from navguide.repo.snapshot import MemorySnapshot
    from navguide.sites.formats import json_format, llms_format, md_format, txt_format, xml_format  # noqa: F401
    from navguide.trees import checker, convert

from tests.cards.helpers import card as sample_card
from tests.sites.test_formats import TXT
from tests.support import block

PATHS = ["a", "b/a", "b/c.h", "engine/cogs.py", "engine/io/wire.py", "tools/oil.sh"]
FORMATS = ("json", "xml", "md", "txt", "llms")


def guide(text):
    if not parse.parse(text).diagnostics:
        assert not parse.parse(fix.fix(text, MemorySnapshot(PATHS), prune=True).after).diagnostics
    formatted = format.format_guide(text).after
    assert format.format_guide(formatted).after == formatted
    parse.parse_tree(text)


def tree(text):
    readings = checker.read_trees(Document("README.md", text), Repository(MemorySnapshot(PATHS)))
    convert.to_guide([each for each in readings if not each.skipped])


def card(text):
    name = "a" + (".py", ".ts", ".sh", ".vue")[len(text) % 4]
    cards.format_source(name, text)


def site(text):
    sites.check(text)
    sites.write(sites.read(text), FORMATS[len(text) % 5])


SEEDS = {
    guide: [block("- b/ # x", '  - c[.h, ".c", ]', "  - ...", "- `A`", "- [b, engine]/", "\t* a")],
    tree: [path.read_text("utf-8") for path in Path(__file__).parent.glob("trees/notations/*")],
    card: [sample_card(scope="symbol") + "def f(): pass", "/* llmnav/1 symbol\nid=a.b\n*/\nlet a"],
    site: [TXT, *(sites.write(sites.read(TXT), name).text for name in FORMATS)],
}

if __name__ == "__main__":
    target = next(each for each in SEEDS if each.__name__ == sys.argv[1])
    Path(sys.argv[2]).mkdir(exist_ok=True)
    for number, seed in enumerate(SEEDS[target]):
        Path(sys.argv[2], f"seed-{number}").write_bytes(seed.encode())

    def attempt(data):
        with suppress(NavguideError):
            target(data.decode(errors="replace"))

    atheris.Setup(sys.argv[1:], attempt)
    atheris.Fuzz()
