"""The packages, targets and features that commands select in a workspace."""

import pytest

from tests.references.linting import faults, fixed

NODE = ("apps/site/package.json", '{"name": "@shop/NAME", "scripts": {"build": "tsc"}}')
CRATE = "crates/a/Cargo.toml"
RENAMED = [
    ("pnpm --filter @shop/NAME run build", *NODE),
    ("pnpm --filter=NAME... install", *NODE),
    ("pnpm add zod -F NAME", *NODE),
    ("npm run build -w @shop/NAME", *NODE),
    ("yarn workspace @shop/NAME add zod", *NODE),
    ("bun run --filter @shop/NAME build", *NODE),
    ("cargo +nightly test -p NAME", CRATE, '[package]\nname = "NAME"'),
    ("cargo run --bin NAME -- -p 80", CRATE, '[[bin]]\nname = "NAME"\npath = "a.rs"'),
    ("cargo build --features 'tls NAME'", CRATE, '[features]\ntls = []\nNAME = ["dep:a"]'),
    ("uv run --package NAME pytest", "libs/a/pyproject.toml", '[project]\nname = "NAME"'),
    ("uv sync --package NAME", "libs/a/pyproject.toml", '[project]\nname = "NAME"'),
]


@pytest.mark.parametrize(("command", "path", "manifest"), RENAMED, ids=[row[0] for row in RENAMED])
def test_a_renamed_member_is_an_error_and_is_repaired(repo, command, path, manifest):
    repo.write(path, manifest.replace("NAME", "web"))
    repo.write("CLAUDE.md", f"Run `{command}`.\n".replace("NAME", "web"))
    repo.commit()
    assert faults(repo) == []
    repo.write(path, manifest.replace("NAME", "store"))
    assert faults(repo) == ["1:missing-task"]
    assert fixed(repo) == f"Run `{command}`.\n".replace("NAME", "store")


def test_a_package_is_followed_to_its_new_directory(repo):
    manifest = '[package]\nname = "NAME"\nversion = "0.1.0"\nedition = "2021"\nlicense = "MIT"\n'
    repo.write("crates/core/Cargo.toml", manifest.replace("NAME", "core"))
    repo.add("crates/core/src/lib.rs", "crates/core/examples/hello.rs")
    repo.write("CLAUDE.md", "Run `cargo run -p core --example hello`.\n")
    repo.commit()
    repo.move("crates/core/examples/hello.rs", "crates/core/examples/greet.rs")
    repo.commit()
    repo.move("crates/core", "crates/base")
    repo.write("crates/base/Cargo.toml", manifest.replace("NAME", "base"))
    repo.commit()
    assert fixed(repo) == "Run `cargo run -p base --example greet`.\n"


@pytest.mark.parametrize(
    ("path", "content", "expected"),
    [
        ("pnpm-workspace.yaml", "packages: [apps/*, '!apps/site']", ["1:missing-task"]),
        ("pnpm-workspace.yaml", "packages: [libs/*]", ["1:missing-task"]),
        ("pnpm-workspace.yaml", "packages: [./apps/**]", []),
        ("apps/site/package.json", '\ufeff{"name": "@shop/web"}\r\n', []),
        ("apps/site/package.json", '{"name": "web",', []),
    ],
)
def test_only_the_packages_of_the_workspace_are_members(repo, path, content, expected):
    repo.write("pnpm-workspace.yaml", "packages: [apps/*]")
    repo.write("apps/site/package.json", '{"name": "web"}')
    repo.write("tests/fixtures/package.json", '{"name": "web"}')
    repo.write("CLAUDE.md", "Run `pnpm -F web install` and `pnpm -F unheard-of install`.\n")
    repo.commit()
    repo.write(path, content)
    assert faults(repo) == expected


def test_a_crate_that_became_a_dependency_can_still_be_selected(repo):
    repo.write("core/Cargo.toml", '[package]\nname = "core"')
    repo.write("CLAUDE.md", "Run `cargo doc -p core`.\n")
    repo.commit()
    repo.remove("core")
    repo.write("Cargo.lock", '[[package]]\nname = "core"')
    assert faults(repo) == ["1:missing-task"]
    repo.write("Cargo.lock", '[[package]]\nname = "core"\nsource = "git+https://example.com/core"')
    assert faults(repo) == []
