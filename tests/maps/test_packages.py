import json
import sys
import tarfile
import zipfile

import pytest

from navguide import maps

ADVICE = "a built package would hold the maps"
NPM = '{"name": "demo", "version": "1.0.0", "main": "lib/a.js"%s}'


def pyproject(requires, backend, rest=""):
    return (
        f"[build-system]\nrequires = {requires.split()}\nbuild-backend = '{backend}'\n"
        f"[project]\nname = 'demo'\nversion = '1'\ndescription = 'A demo'\n{rest}"
    )


HATCH = pyproject("hatchling", "hatchling.build")
SETUPTOOLS = pyproject("setuptools", "setuptools.build_meta")


@pytest.fixture
def project(repo):
    return repo.write("src/demo/__init__.py", "").write("lib/a.js", "")


@pytest.mark.parametrize(
    ("files", "edited"),
    [
        ({"pyproject.toml": HATCH}, "pyproject.toml"),
        ({"pyproject.toml": "\ufeff" + HATCH.replace("\n", "\r\n").strip()}, "pyproject.toml"),
        ({"MANIFEST.in": "graft src\n"}, "MANIFEST.in"),
        ({"package.json": NPM % "", ".npmignore": ""}, ".npmignore"),
    ],
)
def test_a_safe_edit_is_made_and_clean_takes_it_out(project, files, edited):
    for name, text in files.items():
        project.write(name, text)
    before = project.files()
    assert ADVICE not in project.ok("map", "build")
    assert ".pi-map*" in project.read(edited) and project.read(edited).startswith(files[edited])
    assert maps.validate(project.path) == []
    project.ok("map", "clean")
    assert project.files() == before


@pytest.mark.parametrize(
    ("name", "text", "is_advised"),
    [
        ("pyproject.toml", HATCH + "[tool.hatch.build]\npackages = ['src/demo']\n", True),
        ("pyproject.toml", HATCH + "[tool.hatch.build.targets.wheel]\nexclude = ['x']\n", True),
        ("pyproject.toml", HATCH + "[tool.hatch.build]\nexclude = ['.pi-map*']\n", False),
        ("pyproject.toml", SETUPTOOLS, False),
        ("package.json", NPM % "", True),
        ("package.json", NPM % ', "files": ["lib"]', True),
        ("package.json", NPM % ', "files": ["dist"]', False),
        ("package.json", NPM % ', "private": true', False),
        ("testdata/package.json", NPM % "", False),
        ("Cargo.toml", "[package]\nname = 'demo'\n", True),
        ("Cargo.toml", "[package]\nname = 'demo'\npublish = false\n", False),
    ],
)
def test_other_packages_get_advice_if_they_need_it(project, name, text, is_advised):
    before = project.write(name, text).files()
    assert (ADVICE in project.ok("map", "build")) == is_advised
    assert {name: data for name, data in project.files().items() if ".pi-map" not in name} == before


def test_an_edit_that_the_user_undid_is_not_made_again(project):
    project.write("pyproject.toml", HATCH).ok("map", "build")
    assert ADVICE in project.write("pyproject.toml", HATCH).ok("map", "build", "--check")


def test_clean_leaves_a_table_that_holds_the_users_keys(project):
    project.write("pyproject.toml", HATCH).ok("map", "build")
    text = project.read("pyproject.toml") + "skip-excluded-dirs = true\n"
    project.write("pyproject.toml", text).ok("map", "clean")
    assert project.read("pyproject.toml") == text


def built(project):
    done = project.commit().call(sys.executable, "-m", "build", "--outdir", "../dist")
    assert done.returncode == 0, done.stdout + done.stderr
    (wheel,), (sdist,) = ((project / "../dist").glob(name) for name in ("*.whl", "*.tar.gz"))
    with zipfile.ZipFile(wheel) as first, tarfile.open(sdist) as second:
        assert "demo/__init__.py" in first.namelist()
        return " ".join(first.namelist() + second.getnames())


@pytest.mark.outside
@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": HATCH},
        {"pyproject.toml": SETUPTOOLS},
        {"pyproject.toml": SETUPTOOLS, "MANIFEST.in": "graft src\n"},
    ],
)
def test_a_real_python_build_holds_no_map(project, files):
    for name, text in files.items():
        project.write(name, text)
    project.ok("map", "build")
    assert ".pi-map" not in built(project)


@pytest.mark.outside
def test_npm_packs_no_map_after_our_edit_or_after_the_advice(project):
    def packed():
        (package,) = json.loads(project.call("npm", "pack", "--dry-run", "--json").stdout)
        return sorted(file["path"] for file in package["files"])

    project.write("package.json", NPM % "").write(".npmignore", "src\n").ok("map", "build")
    assert packed() == ["lib/a.js", "package.json"]
    project.write("package.json", NPM % ', "files": ["lib"]')
    assert "lib/.pi-map.md" in packed()
    assert '"!**/.pi-map*"' in project.ok("map", "build")
    project.write("package.json", NPM % ', "files": ["lib", "!**/.pi-map*"]')
    assert packed() == ["lib/a.js", "package.json"]
