"""Which words of a command name a task, and how a renamed task is spelled."""

import pickle

import pytest

from navguide.references.runners import RUNNERS
from tests.references.runners.projects import named_by

# A command, and its tasks. "?" follows a word that is not surely a task.
COMMANDS = """
npm run build -- --watch src => build
npm run-script build => build
npm test => test?
npm build =>
npm install left-pad =>
npm run =>
npm run '<name>' =>
npm run $TASK =>
npm run --loglevel silent dev => dev
npm --loglevel=silent run dev => dev
npm run -s dev => dev
npm run --unheard-of value dev => value?
npm run --unheard-of=value dev => dev
npm run --no-progress dev => dev
npm run lint --if-present =>
pnpm build => build?
pnpm test:unit => test:unit
pnpm run publish => publish
pnpm publish =>
pnpm approve-builds =>
pnpm --reporter silent run dev => dev
pnpm --workspace-concurrency 4 -r run dev => dev
pnpm run dev --help => dev
yarn run jest => jest?
yarn upgrade-interactive =>
yarn check => check?
yarn --mutex network lint:fix => lint:fix
yarn workspace web add react =>
yarn workspaces foreach run build =>
bun test =>
bun run test => test?
bun --preload setup run db:seed => db:seed
bun -e code =>
make =>
make V=1 all install => all install?
make -j 8 test => test
make -kj8 test => test
make -j$(nproc) test => test
make -j N test => N? test?
make -Oline test => test
make -o config test => test
make --include-dir shared test => test
make -fother.mk test =>
make -sf other.mk test =>
make build/app.o => build/app.o?
just build release => build
just mode=fast build => build
just docs::serve -f => docs::serve
just --set mode fast build => build
just --color always build => build
just --dotenv-path prod build => build
just --completions zsh =>
just --evaluate version =>
just --dump --dump-format json =>
just --command bash =>
just --list docs =>
task --output group build => build
task --sort none lint test MODE=ci => lint test?
task --completion zsh =>
task build -t other.yml =>
task test -- unit => test
poe -e simple lint --fix src => lint
poe -h lint =>
poe _hidden =>
mise run -E ci a => a
mise -E ci run --output prefix a b => a
mise r a x ::: b => a b
mise tasks run a => a
mise tasks ls =>
mise lint => lint?
mise ls =>
tox -e lint,docs -- -e other => lint docs
tox run -elint => lint
tox -re lint => lint
tox -e py{311,312},lint => lint
tox -e ALL =>
tox -c other.ini -e lint =>
tox -m static =>
nox -s lint docs -p pypy3 => lint docs?
nox --session=lint => lint
nox -Rs lint => lint
nox -s "tests(django='5')" => tests
nox -k lint =>
nox -f other.py -s lint =>
cargo run build =>
composer run check => check
composer run-script --timeout 0 check -- src => check
composer check => check?
composer require a/b =>
composer run --list =>
docker compose up -d db cache => db? cache?
docker --context prod compose -p shop --profile dev up --scale web=2 db => db?
docker compose logs -f --tail 50 db => db?
docker compose exec -u root -T db psql shop => db?
docker-compose run --rm -e A=1 -v a:b web rake => web?
docker compose down -v =>
docker compose version =>
docker run db =>
"""


@pytest.mark.parametrize("case", COMMANDS.strip().splitlines())
def test_the_tasks_of_a_command(case):
    command, expected = case.split(" =>")
    found = named_by(command)
    assert [one.task.text + ("" if one.is_surely_a_task else "?") for one in found] == (
        expected.split()
    )
    assert all(command.startswith(one.task.text, one.task.start) for one in found)
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("command", "directory", "package"),
    [
        ("make -C a --directory=b x", "a/b", None),
        ("make x -kCdocs", "docs", None),
        ("just docs/x", "docs", None),
        ("task x -d api", "api", None),
        ("npm run x --prefix web", "web", None),
        ("npm run x -w web", None, "web"),
        ("npm run x -- -w web", None, None),
        ("npm run x -ws", None, "*"),
        ('pnpm --filter="@shop/web" x', None, "@shop/web"),
        ("pnpm -F a -F b x", None, "*"),
        ("composer x -d api", "api", None),
        ("pnpm -w x", None, "/"),
        ("pnpm x -C other", None, None),
        ("yarn workspace web run x", None, "web"),
    ],
)
def test_where_a_task_runs(command, directory, package):
    [found] = named_by(command)
    assert (found.task.text, found.directory, found.package) == ("x", directory, package)


@pytest.mark.parametrize(
    ("command", "new_name", "expected"),
    [
        ("npm test", "unit", "run unit"),
        ("npm test", "start", "start"),
        ("npm run a", "publish", "publish"),
        ("pnpm release", "publish", "run publish"),
        ("pnpm release", "run", "run run"),
        ("pnpm release", "ship", "ship"),
        ("yarn workspace web a", "check", "run check"),
        ("bun compile", "build", "run build"),
        ("bun run a", "a.ts", None),
        ("mise a", "ls", "run ls"),
        ("npm run a", "a b", None),
        ("npm run a", "a;rm", None),
        ("composer check", "audit", "run audit"),
        ("make a", "a=b", None),
        ("make a", "-a", None),
        ("poe a", "_a", None),
        ("tox -e a", "a,b", None),
        ("just a", "docs::a", "docs::a"),
    ],
)
def test_a_new_name_is_spelled_so_that_it_runs(command, new_name, expected):
    [old] = named_by(command)
    assert RUNNERS[old.program].respelled(old, new_name) == expected
    if expected:
        [new] = named_by(command[: old.task.start] + expected)
        assert new.task.text == new_name
