"""Coverage-guided fuzzing of a parser or rewriter. It needs atheris, which we do not install.

python -m tests.fuzz TARGET CORPUS_DIRECTORY -max_total_time=600 -timeout=10

The targets are guide, tree, redraw_tree, reference, card and site.
"""

import re
import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["navguide"]):
    from navguide import cards, sites
    from navguide.checks.model import Document
    from navguide.checks.runner import repaired
    from navguide.core.edits import applied
    from navguide.core.errors import NavguideError
    from navguide.guide.edit import fix, format
    from navguide.guide.syntax import parse
    from navguide.references.checker import ReferenceChecker
    from navguide.references.drawn_trees import read_trees
    from navguide.repo.repository import Repository
    from navguide.repo.snapshot import MemorySnapshot
    from navguide.sites.formats import json_format, llms_format, md_format, txt_format, xml_format  # noqa: F401
    from navguide.trees import convert, plan, redraw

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
    readings = read_trees(Document("README.md", text), Repository(MemorySnapshot(PATHS)))
    convert.to_guide([each for each in readings if not each.skipped])


def redraw_tree(text):
    """After a move, a tree names each planned path at its new place, and keeps its comments."""

    def moved(path):
        return re.sub(r"^engine/io(?=/|$)", "tools/net", path).replace("oil.sh", "wax.sh")

    def trees(text, paths):
        return read_trees(Document("README.md", text), Repository(MemorySnapshot(paths)))

    found = trees(text, PATHS)
    if len(found) != 1 or found[0].skipped:
        return
    (before,) = found
    moves = plan.plan_for_renames(before, moved)
    revised = applied(text, redraw.redrawn(text, before, moves))
    if revised == text:
        return
    assert sorted(re.findall(r" # \w+", revised)) == sorted(re.findall(r" # \w+", text))
    for after in trees(revised, list(map(moved, PATHS))):
        named = {each.path for each in after.matches if each.state == "found"}
        assert after.skipped or {moved(before.matches[at].path) for at in moves} <= named, (
            f"{text!r} became {revised!r}"
        )


def reference(text):
    repository = Repository(MemorySnapshot(PATHS))
    checkers = [ReferenceChecker(reads_source=each) for each in (False, True)]
    repaired(Document("CLAUDE.md", text, "named"), repository, checkers, prune=True)


def card(text):
    name = "a" + (".py", ".ts", ".sh", ".vue")[len(text) % 4]
    cards.format_source(name, text)


def site(text):
    sites.check(text)
    sites.write(sites.read(text), FORMATS[len(text) % 5])


TREES = [path.read_text("utf-8") for path in Path(__file__).parent.glob("trees/notations/*")]
SEEDS = {
    guide: [block("- b/ # x", '  - c[.h, ".c", ]', "  - ...", "- `A`", "- [b, engine]/", "\t* a")],
    tree: TREES,
    redraw_tree: TREES,
    reference: [
        "# A\nSee `b/c.h:1-2`, [x](engine/Cogs.py#L3), [y](#a), `b/**/*.{h,c}` and @b/a.\n",
        "Call `Mock.Create<T>(x).y`.\n```sh\n$ cd b && CI=1 npm run a -- 'c.h' > o # x\n```\n",
        "---\npaths: [b/*.h]\n---\n- `b/`: 2 files\n  - `a`\n\n[r]: <b/a> 't'\n<img src='b/a'>\n",
    ],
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
