import random
import re
import textwrap

import pytest

from tests.references.linting import faults, fixed
from tests.support import posix_only

FILES = ("src/api/routes.py", "src/api/views.py", "src/main.py", "tools/seed.sh")
BOX = """
.
├── src/
│   ├── api/            # HTTP
│   │   ├── routes.py   # URLs, and
│   │   │               # their names
│   │   └── views.py    # Pages
│   └── main.py         # Entry
│
└── tools/
    └── seed.sh         # Data
"""
MOVED = """
.
├── src/
│   └── main.py         # Entry
│
└── tools/
    ├── seed.sh         # Data
    └── web/            # HTTP
        ├── routes.py   # URLs, and
        │               # their names
        └── views.py    # Pages
"""
STYLES = {
    "box": lambda text: text,
    "ascii": lambda text: text.translate(str.maketrans("├└│─", "|`|-")),
    "indented": lambda text: text.translate(str.maketrans("├└│─", "    ")).replace(" \n", "\n"),
    "quoted": lambda text: textwrap.indent(text, "> "),
    "crlf": lambda text: text.replace("\n", "\r\n"),
}


def fenced(tree):
    return f"```{tree}```\n"


@pytest.mark.parametrize("style", STYLES)
def test_a_directory_moves_with_its_lines(repo, style):
    repo.add(*FILES).write("CLAUDE.md", STYLES[style](fenced(BOX))).commit()
    repo.move("src/api", "tools/web").commit()
    assert fixed(repo) == STYLES[style](fenced(MOVED))


def test_only_prune_removes_a_line_and_never_a_bullet(repo):
    bullets = "\n- `src/main.py`: entry\n- `src/api/views.py`: pages\n- `tools/seed.sh`: data\n"
    repo.add(*FILES).write("CLAUDE.md", fenced(BOX) + bullets).commit().remove("src/api/views.py")
    assert fixed(repo) == fenced(BOX) + bullets
    pruned = fixed(repo, prune=True)
    assert "│   │   └── routes.py   # URLs, and\n│   │                   # their" in pruned
    assert pruned.count("views.py") == 1


@pytest.mark.parametrize("seed", range(12))
def test_a_repaired_tree_is_true_and_keeps_its_descriptions(repo, seed):
    chance = random.Random(seed)
    repo.add(*FILES, "src/api/z", "tools/z").write("CLAUDE.md", fenced(BOX)).commit()
    for number, path in enumerate(chance.sample(FILES, 3)):
        repo.move(
            path, chance.choice(["", "src/", "src/api/", "tools/", "tools/x/"]) + f"f{number}.py"
        )
    text = fixed(repo.commit())
    assert [each for each in faults(repo) if "unlisted" not in each] == []
    assert sorted(re.findall("# .*", text)) == sorted(re.findall("# .*", BOX))
    assert all(f"f{number}.py" in text for number in range(3))


def test_a_base_that_hides_the_rot_is_not_picked(repo):
    repo.add("src/a.py", "src/b.py", "copy/a.py", "copy/b.py")
    repo.write("CLAUDE.md", fenced("\nsrc/\n├── a.py\n└── b.py\n")).commit().remove("src").commit()
    assert repo.faults("scan") == ["2:missing-path"]


@posix_only
def test_marks_icons_blanks_and_headers_are_no_paths(folder):
    folder.add("bin/run", "bin/test_a", "a.py", "b.py", "c.py", "lib -> bin")
    tree = "\n├── ℹ️ a.py\n├── 1️⃣ b.py\n├── lib@\n├── [page].py\n"
    tree += "└── bin/\n    ├── run*\n    ├── test*\n    └── gone*\n"
    table = "\n| File/ | For |\n|---|---|\n| `├── a.py` | x |\n"
    table += "| `├── b.py` | y |\n| `└── c.py` | z |\n"
    assert folder.write("README.md", fenced(tree) + table).faults("scan") == ["9:missing-path"]


@pytest.mark.parametrize(
    "text",
    [
        "| Path | Use |\n|-|-|\n| `src/` | a |\n| `├─main.py` | b |\n| `└─api/views.py` | c |\n",
        fenced("\n|-- src/\n|   |-- api/\n|   `-- main.py # Has `run`\n`-- tools/\n"),
    ],
)
def test_backticks_are_kept(repo, text):
    repo.add(*FILES).write("CLAUDE.md", text).commit().move("src/main.py", "src/run.py").commit()
    assert fixed(repo) == text.replace("main.py", "run.py")


def test_a_drawing_that_would_be_misread_is_left_alone(repo):
    text = fenced(
        "\n.\n|-- src\n|   |-- main.py\n|   `-- api/views.py\n`-- misc\n `└─io/|\n| `t`\n"
    )
    repo.add(*FILES, "misc/a").write("CLAUDE.md", text).commit()
    repo.move("src/api/views.py", "tools/views.py").commit()
    assert (fixed(repo), "5:missing-path" in faults(repo)) == (text, True)
