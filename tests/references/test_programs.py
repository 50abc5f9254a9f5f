"""The flags, subcommands and variables of the project's own programs."""

import pytest

from navguide.references.programs.notations import declarations
from tests.references.linting import faults, fixed

PYTHON = {"pyproject.toml": '[project]\nname = "kite"\nscripts.kite = "kite:main"'}
NODE = {"package.json": '{"name": "@shop/kite", "bin": "dist/cli.js"}'}
CARGO = {"Cargo.toml": '[package]\nname = "kite"'}
GO = {"go.mod": "module example.com/kite/v2"}
ARGPARSE = 'parser.add_argument("--dry-run", help="Change nothing.")\n'

NOTATIONS = [
    ("flag", 'p.add_argument(\n    "-n",\n    "--dry-run",\n)', "dry-run"),
    ("flag", '@click.option("--color/--no-color")', "color no-color"),
    ("flag", "import typer\ndef main(dry_run: bool = False): ...", "dry-run"),
    ("flag", "def main(dry_run: bool = False): ...", ""),
    ("flag", "#[arg(short, long)]\n#[serde(skip)]\npub dry_run: bool,", "dry-run"),
    ("flag", '#[arg(long = "dry")]\ndry_run: bool,', "dry"),
    ("flag", 'Command::new("git").arg("--force")', ""),
    ("flag", 'cmd.Flags().BoolVarP(&dry, "dry-run", "n", false, "")', "dry-run"),
    ("flag", "program.option('-o, --out-dir <path>', 'Like --dest')", "out-dir"),
    ("flag", "yargs.options({dryRun: {type: 'boolean'}})", "dry-run"),
    ("flag", "case $1 in\n  -n|--dry-run) a=1;;\n  --out=*) b=1;;\nesac", "dry-run out"),
    ("flag", 'if [ "$1" = "--fast" ]; then git push --force; fi', "fast"),
    ("subcommand", 'commands.add_parser("sync")', "sync"),
    ("subcommand", "@app.command()\ndef sync_all(): ...", "sync-all"),
    ("subcommand", '@app.command("sync")\ndef run(): ...', "sync"),
    ("subcommand", "#[derive(Subcommand)]\nenum C {\n    SyncAll,\n}", "sync-all"),
    ("subcommand", '&cobra.Command{Use: "sync [dir]"}', "sync"),
    ("subcommand", "case $1 in\n  sync|pull) a;;\nesac", "sync pull"),
    ("variable", 'os.environ.get("A_B"), os.Getenv("C_D"), env::var("E_F")', "A_B C_D E_F"),
    ("variable", "process.env.A_B, ENV['C_D'], ${E_F:-1}, 'G_H'", "C_D A_B E_F"),
]


@pytest.mark.parametrize(("noun", "code", "names"), NOTATIONS)
def test_notations(noun, code, names):
    assert [found.name for found in declarations(noun, code)] == names.split()


def start(repo, files, commands):
    for path, text in files.items():
        repo.write(path, text)
    repo.write("CLAUDE.md", f"```sh\n{commands}\n```\n")
    repo.commit()
    assert faults(repo) == []


COMMANDER = "program.option('--dry-run', 'Change nothing.')"
CLAP = "#[arg(long)]\ndry_run: bool,"
COBRA = 'package main\nfunc main() { flag.Bool("dry-run", false, "Change nothing.") }'
PROGRAMS = [
    ("kite", PYTHON, "kite.py", ARGPARSE),
    ("uv run kite sync \\\n ", PYTHON, "kite.py", ARGPARSE),
    ("python -m kite", {}, "src/kite/__main__.py", ARGPARSE),
    ("python3 tools/ship.py", {}, "tools/ship.py", ARGPARSE),
    ("./ship", {}, "ship", "case $1 in\n  --dry-run) quiet=1;;\nesac"),
    ("npx -y @shop/kite@latest", NODE, "src/cli.ts", COMMANDER),
    ("kite", CARGO, "src/main.rs", CLAP),
    ("cargo run --release --", CARGO, "src/main.rs", CLAP),
    ("./kite", GO, "main.go", COBRA),
    ("go run ./cmd/ship", GO, "cmd/ship/main.go", COBRA),
]


@pytest.mark.parametrize(("call", "manifest", "path", "code"), PROGRAMS)
def test_a_renamed_flag_is_reported_and_repaired(repo, call, manifest, path, code):
    start(repo, {**manifest, path: code}, f"{call} --dry-run --unheard-of\ngit push --dry-run")
    repo.write(path, code.replace("dry-run", "try-out").replace("dry_run", "try_out"))
    assert faults(repo) == [f"{2 + call.count(chr(10))}:missing-flag?"]
    assert fixed(repo) == f"```sh\n{call} --try-out --unheard-of\ngit push --dry-run\n```\n"


@pytest.mark.parametrize(
    ("path", "code", "expected"),
    [
        ("options.py", "def main(dry_run=False): ...", []),
        ("options.py", "FLAGS = ['--dry-run']", []),
        ("options.py", "# We had --dry-run.", ["2:missing-flag?"]),
        ("options.py", "FLAGS = ['--dry-run-all']", ["2:missing-flag?"]),
        ("tests/test_kite.py", "run('--dry-run')", ["2:missing-flag?"]),
    ],
)
def test_any_spelling_in_the_product_keeps_a_flag_alive(repo, path, code, expected):
    start(repo, {**PYTHON, "kite.py": ARGPARSE}, "kite --dry-run\nkite run -- make --dry-run")
    repo.write("kite.py", "")
    repo.write(path, code)
    repo.commit()
    assert faults(repo) == expected


def test_another_script_s_flag_does_not_serve_a_script(repo):
    start(repo, {"ship.py": ARGPARSE, "clean.py": ARGPARSE}, "./ship.py --dry-run")
    repo.write("ship.py", "import os")
    assert faults(repo) == ["2:missing-flag?"]
    repo.write("ship.py", "from clean import parser")
    assert faults(repo) == []


def test_a_flag_that_gave_way_to_another_is_not_repaired(repo):
    code = 'p.add_argument("--{0}", action="store_true")\n\nif args.{0}:\n    {1}()\n'
    start(repo, {**PYTHON, "kite.py": code.format("quiet", "mute")}, "kite --quiet")
    repo.write("kite.py", code.format("purge", "delete_all"))
    repo.commit()
    assert faults(repo) == ["2:missing-flag?"]
    assert "--quiet" in fixed(repo)


def test_a_subcommand_is_followed_through_a_move(repo):
    code = 'commands.add_parser("sync", help="Fetch the orders.")\ndef sync(): ...\n'
    start(repo, {**PYTHON, "kite.py": code}, "kite sync orders\nrclone sync")
    repo.write("kite.py", "import cli")
    repo.write("cli.py", code)
    repo.commit()
    repo.write("cli.py", code.replace('"sync"', '"pull"'))
    repo.commit()
    assert faults(repo) == ["2:missing-flag?"]
    assert fixed(repo) == "```sh\nkite pull orders\nrclone sync\n```\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("`SHOP_TOKEN=1 kite`", ["1:unread-variable?"]),
        ("```sh\n$ CI_MODE=1 SHOP_TOKEN=1 kite\n```", ["2:unread-variable?"]),
        ("```sh\nexport SHOP_TOKEN=\n```", ["2:unread-variable?"]),
        ("```sh\ndocker run -e SHOP_TOKEN=1 kite\n```", ["2:unread-variable?"]),
        ("```dotenv\nSHOP_TOKEN=abc\nSHOP_OTHER=1\n```", ["2:unread-variable?"]),
        ("```sh\nSHOP_TOKEN=1\ncurl -u $SHOP_TOKEN\n```", []),
        ("```python\nSHOP_TOKEN=1\n```", []),
    ],
)
def test_a_variable_that_is_no_longer_read(repo, text, expected):
    repo.write("auth.py", 'token = os.environ["SHOP_TOKEN"]')
    repo.write(".env.example", "SHOP_TOKEN=")
    repo.write("CLAUDE.md", text)
    repo.commit()
    assert faults(repo) == []
    repo.write("auth.py", 'token = os.environ["SHOP_KEY"]')
    assert faults(repo) == expected
    assert fixed(repo) == text


def test_a_staged_change_makes_a_flag_and_a_variable_false(repo):
    code = ARGPARSE + 'os.getenv("KITE_HOME")'
    start(repo, {**PYTHON, "kite.py": code}, "KITE_HOME=. kite --dry-run")
    repo.write("kite.py", "")
    repo.git("add", "kite.py")
    assert faults(repo) == ["2:unread-variable?", "2:missing-flag?"]


def test_a_subcommand_that_passes_its_arguments_on_excuses_no_other(repo):
    wrapper = "program.command('exec').allowUnknownOption()\n"
    start(repo, {**NODE, "cli.js": wrapper + COMMANDER}, "kite --dry-run")
    repo.write("cli.js", wrapper)
    assert faults(repo) == ["2:missing-flag?"]


def test_a_credential_in_a_sentence_is_reported_once(repo):
    repo.write("auth.py", 'os.environ["SHOP_TOKEN"], os.environ["SHOP_HOST"]')
    repo.write("CLAUDE.md", "Set `SHOP_TOKEN`.\n\nSet `SHOP_HOST`.\n\nNever log `SHOP_TOKEN`.\n")
    repo.commit()
    repo.write("auth.py", "")
    assert faults(repo) == ["1:unread-variable?", "3:missing-symbol?"]
