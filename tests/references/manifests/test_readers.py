import pytest

from navguide.references.manifests.files import parse_afresh
from navguide.references.manifests.ranges import ranges_of, spelled

# A file's name, its text, and what it declares.
FILES = [
    (
        "package.json",
        '{"dependencies": {"vite": "^5.4"},\n"engines": {"node": ">=20"},\n'
        '"volta": {"npm": "10.1.0"}, "packageManager": "pnpm@9.1.0+sha512.ab"}',
        ["vite ^5.4", "node >=20", "npm 10.1.0", "pnpm 9.1.0"],
    ),
    (
        "pnpm-workspace.yaml",
        "catalog:\n  a: 1.10\ncatalogs:\n  old:\n    b: ^2\n",
        ["a 1.10", "b ^2"],
    ),
    (
        "package-lock.json",
        '{"packages": {"node_modules/a": {"version": "1.2.3"},\n'
        '"node_modules/b/node_modules/a": {"version": "0.1.0"}}}',
        ["a 1.2.3"],
    ),
    (
        "pnpm-lock.yaml",
        "importers:\n  .:\n    dependencies:\n      a:\n        version: 1.2.3(b@2.0.0)\n"
        "packages:\n  b@2.0.0: {}\n",
        ["a 1.2.3"],
    ),
    ("yarn.lock", '"@s/a@^1", "@s/a@^1.1":\n  version "1.2.3"\n', ["@s/a 1.2.3"]),
    ("yarn.lock", '"a@npm:^1":\n  version: 1.2.3\n', ["a 1.2.3"]),
    ("bun.lock", '{"packages": {"@s/a": ["@s/a@1.2.3", "", {}],\n}}', ["@s/a 1.2.3"]),
    (
        "pyproject.toml",
        '[project]\nrequires-python = ">=3.10"\ndependencies = ["a[x]>=2; os_name == \'nt\'"]\n'
        '[dependency-groups]\ndev = ["b==1.0", {include-group = "docs"}]\n',
        ["python >=3.10", "a >=2", "b ==1.0"],
    ),
    (
        "pyproject.toml",
        '[tool.poetry.dependencies]\npython = "^3.9"\n'
        '[tool.poetry.group.dev.dependencies]\na = {version = "~1.2"}\n',
        ["python ^3.9", "a ~1.2"],
    ),
    ("requirements-dev.txt", "a==1.0 \\\n  --hash=sha256:ab\n-e .\nb  # why\n", ["a ==1.0", "b"]),
    ("uv.lock", '[[package]]\nname = "a"\nversion = "1.2"\n', ["a 1.2"]),
    (
        "go.mod",
        "module x.test/kite\n\ngo 1.22\ntoolchain go1.23.1\n// why\nrequire x.test/a v1.0.0\n"
        "require (\n\tx.test/b/v5 v5.1.0 // indirect\n)\nretract [v1.0.0, v1.0.5]",
        ["go >=1.22", "go 1.23.1", "x.test/a v1.0.0", "x.test/b v5.1.0"],
    ),
    (
        "Cargo.toml",
        '[package]\nrust-version = "1.80"\n[dependencies]\na = "1.2"\nb.workspace = true\n'
        'c = {package = "d", version = "=2"}\n',
        ["rust >=1.80", "a ^1.2", "b", "d =2"],
    ),
    ("rust-toolchain.toml", '[toolchain]\nchannel = "1.82.0"\n', ["rust 1.82.0"]),
    ("rust-toolchain", "1.82.0\n", ["rust 1.82.0"]),
    (
        "composer.json",
        '{"require": {"php": "^8.2",\n"ext-json": "*", "a/b": "~1.2"}}',
        ["php ^8.2", "a/b ~>1.2"],
    ),
    ("composer.lock", '{"packages": [{"name": "a/b",\n"version": "v1.2.3"}]}', ["a/b v1.2.3"]),
    (
        "Gemfile",
        'ruby "3.3.0"\ngem "a", "~> 7.1", require: false\n  gem(\'b\') # why\ngem name\n',
        ["ruby 3.3.0", "a ~> 7.1", "b"],
    ),
    ("Gemfile.lock", "GEM\n  specs:\n    a (7.1.3)\n      b (= 1.0)\n", ["a 7.1.3"]),
    (
        "Kite.csproj",
        '<?xml version="1.0" encoding="utf-8"?>\n<Project xmlns="urn:x"><PropertyGroup>\n'
        "<TargetFrameworks>netstandard2.0;net8.0</TargetFrameworks></PropertyGroup>\n"
        '<ItemGroup><PackageReference Include="A" Version="1.2" /></ItemGroup></Project>',
        ["dotnet 8.0", "A 1.2"],
    ),
    ("global.json", '{"sdk": {"version": "9.0.100"} // why\n}', ["dotnet 9.0.100"]),
    (
        "pom.xml",
        "<project><properties><java.version>1.8</java.version></properties>\n<dependencies>"
        "<dependency><groupId>g</groupId><artifactId>a</artifactId><version>2</version>"
        "</dependency></dependencies></project>",
        ["java 8", "g:a 2"],
    ),
    (
        "gradle/libs.versions.toml",
        '[versions]\nv = "2.0"\n[libraries]\na = {module = "g:a", version.ref = "v"}\n'
        'b = "g:b:1"\n',
        ["v 2.0", "g:a 2.0", "g:b 1"],
    ),
    (".nvmrc", "v20.1.0\n", ["node v20.1.0"]),
    (".ruby-version", "ruby-3.3.0\n", ["ruby 3.3.0"]),
    (".tool-versions", "java temurin-21 # why\n", ["java 21"]),
    (".config/mise.toml", '[tools]\n"npm:a" = ["1", {version = "2"}]\n', ["a 1", "a 2"]),
]
SAVED = {
    "plain": str.encode,
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(("name", "text", "expected"), FILES, ids=[row[0] for row in FILES])
def test_what_a_file_declares(name, text, expected, saved):
    parsed = parse_afresh(name, SAVED[saved](text))
    entries = (entry for entry in parsed.declarations if entry.role in ("dependency", "tool"))
    assert parsed.error == ""
    assert [f"{entry.name} {entry.requirement}".strip() for entry in entries] == expected


@pytest.mark.parametrize(("name", "text", "expected"), FILES, ids=[row[0] for row in FILES])
def test_a_file_that_is_cut_off_gives_entries_or_an_error(name, text, expected):
    for end in range(len(text)):
        parsed = parse_afresh(name, text[:end].encode())
        assert not (parsed.error and parsed.declarations)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("package.json", "[]"),
        ("package.json", "[" * 100_000),
        ("go.mod", "require (\n"),
        ("pom.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'),
        ("pnpm-workspace.yaml", "a: ["),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_file_gives_its_cause(name, text):
    assert parse_afresh(name, text.encode()).error


@pytest.mark.parametrize(
    ("requirement", "expected"),
    [
        ("^5.4.1", ["5.4.1 to 6"]),
        ("^0.4.1", ["0.4.1 to 0.5"]),
        ("~1.2.3", ["1.2.3 to 1.3"]),
        ("~> 7.1,>= 7.1.3", ["7.1.3 to 8"]),
        ("<4,>=3.10,!=3.11.0", ["3.10 to 4"]),
        ("^18 || >=20", ["18 to 19", "20 to any"]),
        ("24.x", ["24 to 25"]),
        ("1.2 - 2.3", ["1.2 to 2.4"]),
        ("[1.0,2.0)", ["1.0 to 2.0"]),
        ("v1.2.3-rc.1", ["1.2.3 to 1.2.4"]),
        ("latest", []),
        ("workspace:^1.0.0", []),
    ],
)
def test_the_ranges_of_a_requirement(requirement, expected):
    ranges = ranges_of(requirement)
    found = [f"{spelled(e.lowest)} to {spelled(e.limit or ()) or 'any'}" for e in ranges]
    assert found == expected
