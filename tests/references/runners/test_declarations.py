"""Which tasks a runner's files declare."""

import random

import pytest

from navguide.references.runners import RUNNERS
from tests.references.runners.projects import encoded, tasks_of


def case(title, program, files, valid, invalid=""):
    files = {RUNNERS[program].files[0]: files} if isinstance(files, str) else files
    return pytest.param(program, files, valid.split(), invalid.split(), id=f"{program}: {title}")


SESSION = "@nox.session\ndef lint(session):\n    session.run('ruff')\n"
CASES = [
    case("scripts", "npm", '{"name": "x", "scripts": {"a:b": "tsc"}}', "a:b", "name x"),
    case("package.yaml", "pnpm", {"package.yaml": "scripts:\n  on: tsc\n"}, "on", "x"),
    case("escaped colon", "make", "test\\:unit:\n\ttrue\n", "test:unit", "test"),
    case("grouped targets", "make", "one two&:\n\ttrue\na b &: one ; true\n", "one two a b", "x"),
    case("assignments", "make", "A = a\nA += b\nA ?= c\nB ?= d\n$(A) ${B}:\n", "a b d", "c A"),
    case("late binding", "make", "A = $(B)\nC := $(B)\nB = b\n$(A) c$(C):\n", "b c", "cb"),
    case("no rules", "make", "A := b:c\n# d:\ne: F = 1\ng:\n\th: i\n", "g", "A b d e h"),
    case("continued line", "make", "a \\\n  b: ; echo x=1\n", "a b", "echo"),
    case("directives as names", "make", "export:\ninclude: ; true\nexport A\n", "export", "A"),
    case("phony only", "make", ".PHONY: a\n", "a", "b"),
    case("patterns", "make", "test-%:\n\ttrue\na b: %: \n\ttrue\n", "test-db a b", "test x"),
    case("any goal", "make", "%:\n\t@:\n", "x"),
    case("default rule", "make", ".DEFAULT:\n\ttrue\n", "x"),
    case("forwarded goals", "make", "$(MAKECMDGOALS):\n\ttrue\n", "x"),
    case("unused define", "make", "define T\na:\nendef\nb:\n", "b", "a"),
    case("recipe prefix", "make", ".RECIPEPREFIX = >\na:\n> echo b: c\n", "a", "b echo"),
    case(
        "foreach, call and eval",
        "make",
        "define T\nbuild-$(1): $(2)\n\techo $$@\nendef\n"
        "$(foreach app,web api,$(eval $(call T,$(app),)))\n",
        "build-web build-api",
        "build-db x",
    ),
    case(
        "text functions",
        "make",
        "A = a b\n$(A:%=lint-%) $(addsuffix -up,$(filter-out b,$(A))) $(subst a,c,$(A)):\n",
        "lint-a lint-b a-up c b",
        "b-up a",
    ),
    case("a rule from a call", "make", "T = $1-x: ; true\n$(call T,a)\n", "a-x", "b-x"),
    case(
        "conditional names",
        "make",
        "ifdef CI\nA = a\nelse\nA = b\nendif\n$(A) run-$(A):\n",
        "b run-b",
        "x",
    ),
    case("both branches", "make", "ifeq (a,a)\na:\nelse\nb:\nendif\n", "a", "x"),
    case("computed file", "make", "BIN := $(shell echo app)\n$(BIN):\nfmt:\n", "fmt", "x"),
    case("computed phony", "make", "A := $(shell echo a)\n.PHONY: $(A)\n", "a"),
    case("computed part", "make", "A != echo a\n$(A:%=up-%):\n", "up-a", "x"),
    case("eval in a recipe", "make", "a:\n\t$(eval B := 1)\n", "a", "x"),
    case("recursive function", "make", "f = $(if $1,$(call f,))\nA := $(call f,a)\nb:\n", "b", "x"),
    case("optional includes", "make", "-include .env local.mk $(O:.o=.d) a/b.d\na:\n", "a", "x"),
    case(
        "includes",
        "make",
        {
            "Makefile": "D = mk\ninclude $(D)/a.mk $(wildcard more/*.mk) last/*.mk\n",
            "mk/a.mk": "include $(dir $(lastword $(MAKEFILE_LIST)))b.mk\na:\n",
            "mk/b.mk": "b:\n",
            "more/c.mk": "c:\n",
            "last/d.mk": "d:\n",
        },
        "a b c d",
        "x",
    ),
    case(
        "parameters over two lines",
        "just",
        "@a b='x:y' \\\n  *c: d\n  echo e:\n\n  echo f\nd g=(\n'h'\n):\n[private]\n_i:\n",
        "a d _i",
        "b c e echo private",
    ),
    case(
        "statements",
        "just",
        "set shell := ['sh', '-c']\nv := '''\nb:\n'''\nalias c := a\n[group: 'g']\na:\nmod:\n",
        "a c mod",
        "b v set group",
    ),
    case(
        "imports and modules",
        "just",
        {
            "justfile": "import 'x/a.just'\nimport? 'local.just'\nmod m\nmod n 'x/n.just'\n",
            "x/a.just": "a:\n",
            "m/mod.just": "b:\n",
            "x/n.just": "c:\n",
        },
        "a m::b n::c",
        "b m::c",
    ),
    case(
        "aliases, wildcards and internal tasks",
        "task",
        "version: '3'\ntasks: {'on': echo, b: {aliases: [c]}, 'up:*': echo, d: {internal: true}}",
        "on b c up:db",
        "d version",
    ),
    case(
        "includes",
        "task",
        {
            "Taskfile.yml": "version: '3'\nincludes:\n  docs: {taskfile: ./docs, aliases: [d]}\n"
            "  flat: {taskfile: b.yml, flatten: true, excludes: [c]}\n",
            "docs/Taskfile.yml": "version: '3'\ntasks: {default: echo, a: echo}",
            "b.yml": "version: '3'\ntasks: {b: echo, c: echo}",
        },
        "docs docs:a d:a b",
        "a c docs:x flat:b",
    ),
    case("poe_tasks.yaml", "poe", {"poe_tasks.yaml": "tasks:\n  a: echo\n"}, "a", "tasks"),
    case(
        "includes and groups",
        "poe",
        {
            "pyproject.toml": "[tool.poe]\ninclude = [{path = 'x/b.json'}, 'local.toml']\n"
            "[tool.poe.groups.g.tasks]\na = 'echo'",
            "x/b.json": '{"tool": {"poe": {"tasks": {"b": "echo"}}}}',
        },
        "a b",
        "g x",
    ),
    case(
        "tables and scripts",
        "mise",
        {
            ".mise/config.toml": "[tasks.a]\nrun = 'true'\nalias = 'b'",
            "mise-tasks/db/up.sh": '#!/bin/sh\n#MISE alias="u"\n',
            "mise-tasks/db/_default": "#!/bin/sh\n",
        },
        "a b db db:up u",
        "up x",
    ),
    case(
        "includes",
        "mise",
        {
            "mise.toml": "[task_config]\nincludes = ['t.toml', 'jobs']",
            "t.toml": "a = 'true'",
            "jobs/b": "#!/bin/sh\n",
        },
        "a b",
        "x",
    ),
    case(
        "a section's name is whole",
        "tox",
        "[testenv:type-check]\ncommands = mypy src\n[testenv:{a,b}-c]\n",
        "type-check a-c py py313 3.12",
        "type check mypy src x-y a",
    ),
    case(
        "factors combine",
        "tox",
        "[tox]\nenvlist = py3{9-11}-dj{4, 5}, lint\n[testenv]\ndeps =\n  cov,!fast: coverage\n",
        "py310-dj4 py313-dj5-cov lint fast",
        "dj6 coverage py310-x",
    ),
    case(
        "TOML",
        "tox",
        {
            "pyproject.toml": "[tool.tox]\nenv_list = ['a-b', {product = [['c'], "
            "{prefix = 'dj', start = 4, stop = 5}]}]\n[tool.tox.env.type-check]\n"
        },
        "a-b c-dj4 type-check",
        "type x",
    ),
    case(
        "INI in TOML",
        "tox",
        {"pyproject.toml": "[tool.tox]\nlegacy_tox_ini = '''\n[tox]\n[testenv:a]\n'''"},
        "a",
        "x",
    ),
    case(
        "sessions",
        "nox",
        "import nox\nfrom nox import session as s\nif True:\n    @s(name='a-b', python=['3.12'])\n"
        "    def a_b(session): pass\ndef helper(): pass\n",
        "a-b a-b-3.12",
        "a_b helper a-b-c",
    ),
    case(
        "computed names",
        "nox",
        "import nox\nfor db in ['a']:\n    nox.session(name=f'test-{db}')(lambda session: 1)\n",
        "test-a",
        "x",
    ),
    case(
        "imported sessions",
        "nox",
        {"noxfile.py": "from sessions import *\n", "sessions.py": f"import nox\n{SESSION}"},
        "lint",
        "x",
    ),
]


@pytest.mark.parametrize(("program", "files", "valid", "invalid"), CASES)
def test_declared_tasks(program, files, valid, invalid):
    tasks = tasks_of(program, files)
    assert not tasks.unreadable
    assert [name for name in valid + invalid if tasks.has(name)] == valid
    from_windows = {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in files.items()}
    assert tasks_of(program, from_windows) == tasks


@pytest.mark.parametrize(("program", "files", "valid", "invalid"), CASES)
def test_a_damaged_file_raises_nothing(program, files, valid, invalid):
    generator = random.Random(0)
    for _ in range(30):
        damaged = encoded(files)
        path = generator.choice(list(files))
        start = generator.randrange(len(damaged[path]))
        inserted = bytes(generator.choices(b"$(){}[]:=,'\"\\\n\t #*&?@\xff", k=2))
        end = start + generator.randrange(12)
        damaged[path] = damaged[path][:start] + inserted + damaged[path][end:]
        tasks = tasks_of(program, damaged)
        assert tasks is None or all(file in files for file, _ in tasks.unreadable)


@pytest.mark.parametrize(
    ("program", "files", "name"),
    [
        ("make", {"Makefile": "include absent.mk\n"}, "x"),
        ("make", {"Makefile": "-include build/common.mk\n"}, "x"),
        ("make", {"Makefile": "-include made.mk\nmade.mk:\n\ttouch $@\n"}, "x"),
        ("make", {"Makefile": "include mk/*.mk\n", "mk/a.mk": ""}, "x"),
        ("make", {"Makefile": "$(eval $(shell cat rules))\n"}, "x"),
        ("just", {"justfile": "set fallback\n"}, "x"),
        ("just", {"justfile": "mod? m\n"}, "m::x"),
        ("task", {"Taskfile.yml": "includes: {a: 'https://example.com/a.yml'}"}, "a:x"),
        ("poe", {"pyproject.toml": "[tool.poe]\ninclude_script = 'a:b'"}, "x"),
        ("mise", {"mise.toml": "[task_config]\nincludes = ['jobs']", "jobs/b": ""}, "x"),
        ("tox", {"tox.ini": "[tox]\nenvlist = {[base]names}"}, "x"),
        ("nox", {"noxfile.py": "from company_tools import *"}, "x"),
    ],
)
def test_tasks_that_cannot_be_seen_may_exist(program, files, name):
    tasks = tasks_of(program, files, can_list=False)
    assert tasks.has(name)
    assert not tasks.unreadable


@pytest.mark.parametrize(
    ("program", "path", "before", "after"),
    [
        ("npm", "package.json", '{"scripts":{"a":"cc x"}}', '{"scripts": {"b": "cc  x"}}'),
        ("make", "Makefile", ".PHONY: a\na: c\n\tcc x\n", "b: c ## Help\n\n\tcc \\\n\t x\n"),
        ("just", "justfile", "alias c := a\na:\n  cc x\n", "alias c := b\nb:\n\tcc x\n\n"),
        ("task", "Taskfile.yml", "tasks: {a: {cmd: x}}", "tasks:\n  b:\n    cmd: x\n"),
        ("poe", "poe_tasks.toml", "tasks.a = {cmd = 'x'}", "[tasks.b]\ncmd = 'x'"),
        ("mise", "mise.toml", "tasks.a = {run = 'x'}", "[tasks.b]\nrun = 'x'\nalias = 'c'"),
        ("tox", "tox.ini", "[testenv:a]\ncommands = x", "[testenv:b]\ncommands =\n  x"),
        ("nox", "noxfile.py", SESSION.replace("lint", "a"), SESSION.replace("lint", "b")),
    ],
)
def test_only_the_renamed_task_has_the_old_body(program, path, before, after):
    body = tasks_of(program, {path: before}).bodies["a"]
    bodies = tasks_of(program, {path: after}).bodies
    assert body
    assert [name for name in bodies if bodies[name] == body] == ["b"]


def doubling(template):
    return "".join(template.format(n=number + 1, m=number) for number in range(60))


@pytest.mark.parametrize(
    ("program", "files", "reason"),
    [
        ("npm", {"package.json": '{"scripts": {"a": "x",}}'}, "line 1"),
        ("npm", {"package.json": '{"scripts": ["a"]}'}, "`scripts`"),
        ("npm", {"package.json": "[" * 100_000}, "nest"),
        ("make", {"Makefile": "<<<<<<< HEAD\na:\n"}, "expected a rule"),
        ("make", {"Makefile": "include b.mk", "b.mk": "define A\n"}, "`endef`"),
        ("make", {"Makefile": "a:\n".encode("utf-16")}, "not UTF-8"),
        ("make", {"Makefile": "A0 = a\n" + doubling("A{n} := $(A{m}) $(A{m})\n")}, "expands"),
        ("just", {"justfile": "a:\nb := 'c\n"}, "line 2"),
        ("just", {"justfile": "a b\n"}, "line 1"),
        ("task", {"Taskfile.yml": "includes: {a: b.yml}", "b.yml": "a: b\n c: d"}, "line 2"),
        ("task", {"Taskfile.yml": "[" * 100_000}, "nest"),
        ("task", {"Taskfile.yml": "a0: &a0 x\n" + doubling("a{n}: &a{n} [*a{m}, *a{m}]\n")}, "add"),
        ("poe", {"pyproject.toml": "[tool.poe"}, "Expected"),
        ("mise", {"mise.toml": "tasks = 1"}, "`tasks`"),
        ("tox", {"tox.ini": "a = b"}, "no section"),
        ("tox", {"tox.ini": "[tox]\nenvlist = " + "{a,b}" * 60}, "expands"),
        ("nox", {"noxfile.py": "def a(:"}, "line 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_file_is_named_and_may_declare_anything(program, files, reason):
    tasks = tasks_of(program, files)
    [(path, found)] = tasks.unreadable
    assert path == list(files)[-1]
    assert reason in found
    assert tasks.has("x")


@pytest.mark.parametrize(
    ("program", "files"),
    [
        ("make", {"Makefile": "include Makefile\na:\n"}),
        ("just", {"justfile": "import 'justfile'\nmod m 'justfile'\na:\n"}),
        ("task", {"Taskfile.yml": "includes: {m: .}\ntasks: {a: x}"}),
        ("poe", {"poe_tasks.toml": "include = 'poe_tasks.toml'\ntasks.a = 'x'"}),
        ("nox", {"noxfile.py": "import noxfile\n" + SESSION.replace("lint", "a")}),
    ],
)
def test_a_file_may_include_itself(program, files):
    tasks = tasks_of(program, files)
    assert (tasks.has("a"), tasks.has("x")) == (True, False)


def test_a_file_that_is_absent_or_serves_another_tool_has_no_tasks():
    assert all(runner.tasks(runner.files[0], {}.get) is None for runner in RUNNERS.values())
    assert tasks_of("poe", {"pyproject.toml": "[tool.poetry]"}) is None
    assert tasks_of("tox", {"pyproject.toml": "[project]\ndependencies = ['tox']"}) is None
    assert tasks_of("tox", {"setup.cfg": "[flake8]\nexclude = .tox"}) is None
    assert tasks_of("tox", {"pyproject.toml": "[malformed"}) is None
