"""For generated documents and histories, `--fix` is safe and settles."""

import random
import re
from collections import Counter

import pytest

from navguide.app.lint import Query, lint
from navguide.core.diagnostics import identity
from navguide.repo.locate import Request
from tests.references.case_files import repaired_files

HOMES = ["", "src/", "src/core/", "web/(app)/", "lib/"]
NAMES = ["cart.py", "__init__.py", "a b.py", "[id].py", "r&d.py", "pay_now.py", "store.py"]
FORMS = [
    "See `{path}`.",
    "It is in {path} now.",
    "[code]({link})",
    "[`{path}`]({link})",
    '<a href="{link}">code</a>',
    "| a | b |\n|---|---|\n| `{path}` | x |",
    "- `{path}:{line}` starts it",
    "> Never edit `{path}`.",
    "Use `{path}` with `{other}`.",
    "```sh\npython {path} --now\n```",
    "Run `make {task}`.",
    "Call `{symbol}()`.",
]


class Project:
    def __init__(self, repo, chance):
        self.repo, self.chance, self.count = repo, chance, 0
        self.paths = [f"src/part_{number}.py" for number in range(5)]
        for number, path in enumerate(self.paths):
            lines = (f"value_{number}_{n} = {chance.random()}\n" for n in range(12))
            repo.write(path, "".join(lines) + f"def job_{number}():\n    return {number}\n")
        self.task = "check"
        repo.write("Makefile", "check:\n\tpytest\n").write("CLAUDE.md", "")

    def describe(self):
        chance, text = self.chance, self.repo.read("CLAUDE.md")
        for form in chance.sample(FORMS, 5):
            path, other = chance.sample(self.paths, 2)
            symbol = re.search(r"def (\w+)", self.repo.read(path))[1]
            link, line = path.replace(" ", "%20"), chance.randint(1, 12)
            values = {"link": link, "line": line, "task": self.task, "symbol": symbol}
            text += form.format(path=path, other=other, **values) + "\n\n"
        self.repo.write("CLAUDE.md", text)

    def move(self):
        index = self.chance.randrange(len(self.paths))
        new = self.chance.choice(HOMES) + self.chance.choice(NAMES)
        if new not in self.paths:
            (self.repo / new).parent.mkdir(parents=True, exist_ok=True)
            (self.repo / self.paths[index]).rename(self.repo / new)
            self.paths[index] = new

    def insert_lines(self):
        path = self.chance.choice(self.paths)
        self.repo.write(path, "import os\n" * self.chance.randint(1, 3) + self.repo.read(path))

    def rename_names(self):
        self.count += 1
        path, self.task = self.chance.choice(self.paths), f"check{self.count}"
        self.repo.write(path, self.repo.read(path).replace("def job", "def job_x"))
        self.repo.write("Makefile", f"{self.task}:\n\tpytest\n")


def diagnostics(repo):
    return lint(Query(Request(root=str(repo.path)))).reports[0].diagnostics


@pytest.mark.parametrize("seed", range(12))
def test_fix_changes_only_what_is_reported_and_then_nothing(repo, seed):
    chance = random.Random(seed)
    project = Project(repo, chance)
    steps = [
        project.describe,
        project.move,
        project.move,
        project.insert_lines,
        project.rename_names,
    ]
    for step in (project.describe, *chance.choices(steps, k=6), project.move):
        repo.commit()
        step()
    before, reported = repo.read("CLAUDE.md"), diagnostics(repo)
    after = repaired_files(repo).get("CLAUDE.md", before)
    assert (after != before) == any(getattr(each, "replacement", None) for each in reported)
    for number, lines in enumerate(zip(before.split("\n"), after.split("\n"), strict=True), 1):
        assert_changes_lie_in_spans(*lines, [e for e in reported if e.span.line == number])
    repo.write("CLAUDE.md", after)
    for _ in ("uncommitted", "committed"):
        assert not Counter(map(identity, diagnostics(repo))) - Counter(map(identity, reported))
        assert repaired_files(repo) == {}
        repo.commit()


def assert_changes_lie_in_spans(old, new, faults):
    """Outside the reported texts and their line numbers, every character is kept."""
    texts = sorted({old[e.span.column - 1 : e.span.end_column - 1] for e in faults}, key=len)
    texts += [each.replace("%20", " ") for each in texts]
    reported = "|".join(rf"{re.escape(text)}(?::\d+)?" for text in reversed(texts)) or "(?!)"
    assert re.fullmatch(".+".join(map(re.escape, re.split(reported, old))), new)
