"""What a runner learns from the rest of the repository."""

import json
import subprocess
import sys

import pytest

from navguide.references.runners import RUNNERS
from tests.references.runners.projects import named_by, repository_of


def manifest(*dependencies, **settings):
    return json.dumps({"devDependencies": dict.fromkeys(dependencies, "1"), **settings})


COMPUTED = "$(shell ls services):\n\ttrue\n"
SHARED = {"web/package.json": manifest(scripts={"g:lint": "x"})}


@pytest.mark.parametrize(
    ("command", "files", "expected"),
    [
        ("make notes", {"notes": ""}, True),
        ("make prog", {"prog.c": ""}, True),
        ("make prog.o", {"prog.cpp": ""}, True),
        ("make docker/build", {"Makefile": "a:"}, False),
        ("make api", {"Makefile": COMPUTED, "services/api/main.go": ""}, True),
        ("make kite", {"Makefile": COMPUTED}, True),
        ("make app", {"Makefile": COMPUTED, ".gitignore": "/app"}, True),
        ("make fmt", {"Makefile": COMPUTED}, False),
        ("make api", {"Makefile": "a:", "services/api/main.go": ""}, False),
        ("npm start", {"server.js": ""}, True),
        ("npm start", {}, False),
        ("npm run env", {}, True),
        ("npm run vitest", {"package.json": manifest("vitest")}, False),
        ("pnpm run vitest", {"package.json": manifest("vitest")}, False),
        ("pnpm vitest", {"package.json": manifest("vitest")}, True),
        ("yarn run tsc", {"package.json": manifest("typescript")}, True),
        ("yarn changeset", {"package.json": manifest("@changesets/cli")}, True),
        ("pnpm playwright", {"package.json": manifest("@playwright/test")}, True),
        ("pnpm test", {"package.json": manifest("@playwright/test")}, False),
        ("pnpm jest", {"package.json": manifest("@types/jest")}, False),
        ("pnpm zap", {"package.json": manifest(scripts={"a": "x && CI=1 zap all"})}, True),
        ("pnpm zap", {"tools/package.json": manifest(bin={"zap": "a.js"})}, True),
        ("pnpm zap", {"node_modules/.bin/zap": ""}, True),
        (
            "pnpm e2e",
            {"package.json": manifest("@a/e2e"), "e/package.json": manifest(name="@a/e2e")},
            False,
        ),
        ("yarn g:lint", {**SHARED, ".yarnrc.yml": ""}, True),
        ("yarn g:lint", SHARED, False),
        ("bun run src/main.ts", {}, True),
        ("bun run main", {"main.ts": ""}, True),
        ("mise run a", {".config/mise/conf.d/x.toml": "tasks.a = 'x'"}, True),
        ("mise run a", {"mise.ci.toml": "tasks.a = 'x'"}, True),
        ("mise run a", {"mise-tasks/a.sh": ""}, True),
        ("mise run a", {"mise-tasks/b.sh": "", "mise.toml": ""}, False),
    ],
)
def test_tasks_that_need_no_declaration(command, files, expected):
    [found] = named_by(command)
    runner = RUNNERS[found.program]
    assert runner.needs_no_declaration(found, [""], repository_of(files)) is expected


def test_mise_inherits_the_tasks_of_directories_above():
    [found] = named_by("mise run a")
    repository = repository_of({"mise.toml": "tasks.a = 'x'", "web/mise.toml": ""})
    assert RUNNERS["mise"].needs_no_declaration(found, ["web"], repository)


WORKSPACE = {
    "package.json": manifest(name="top", workspaces=["apps/*"]),
    "apps/site/package.json": manifest(name="@shop/web"),
    "apps/api/package.yaml": "name: api",
}
EVERYWHERE = ["", "apps/api", "apps/site"]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("pnpm -F @shop/web x", ["apps/site"]),
        ("pnpm -F web x", ["apps/site"]),
        ("pnpm -F site x", []),
        ("pnpm -F ./apps/site x", ["apps/site"]),
        ("pnpm -F {apps/api} x", ["apps/api"]),
        ("pnpm -F './apps/*' x", ["apps/api", "apps/site"]),
        ("pnpm -F '@shop/*' x", ["apps/site"]),
        ("pnpm -F web... x", EVERYWHERE),
        ("pnpm -F gone... x", []),
        ("pnpm -F '!web' x", []),
        ("pnpm -F '<name>' x", []),
        ("pnpm -F ../site x", []),
        ("pnpm -r x", EVERYWHERE),
        ("pnpm -w x", [""]),
        ("npm run x -w apps/site", ["apps/site"]),
        ("npm run x -w apps", ["apps/api", "apps/site"]),
        ("yarn workspace web x", []),
        ("bun run --filter api x", ["apps/api"]),
        ("make x", []),
    ],
)
def test_selected_members(command, expected):
    [found] = named_by(command)
    members = RUNNERS[found.program].member_directories(found, repository_of(WORKSPACE))
    assert sorted(members) == expected


def test_importing_the_runners_loads_no_parser():
    code = "import sys, navguide.references.runners; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "navguide.references.runners.tox" in loaded
    assert not {"yaml", "configparser", "navguide.references.runners.noxfile"} & set(loaded)
