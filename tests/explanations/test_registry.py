"""The registry of codes, and each place that reads it."""

import json
import pkgutil
import sys
from importlib import import_module

import pytest

import navguide
from navguide.explanations.model import explain
from navguide.explanations.registry import diagnostic_types, explanation_files
from tests.support import CHECKOUT

TOY = (sys.executable, CHECKOUT / "tests/checks/toy.py")
MISSPELT = "there is no code 'mising-path'; did you mean 'missing-path'?"
GITHUB_DESCRIPTION_LIMIT = 1024


@pytest.fixture
def stale(folder):
    """A project with one missing-path and one case-mismatch."""
    return folder.add("Main.py").guide("- gone.py", "- main.py")


def sarif_rules(output):
    return {rule["id"]: rule for rule in json.loads(output)["runs"][0]["tool"]["driver"]["rules"]}


def test_each_diagnostic_has_one_file_and_each_file_a_diagnostic():
    for module in pkgutil.walk_packages(navguide.__path__, "navguide."):
        import_module(module.name)
    types = diagnostic_types().items()
    codes = [code for code, kind in types if kind.__module__.startswith("navguide.")]
    files = (CHECKOUT / "src/navguide/explanations").rglob("*.toml")
    assert sorted(codes) == sorted(path.stem for path in files) == sorted(explanation_files())


def test_each_explanation_is_complete():
    for entry in map(explain, explanation_files()):
        parts = (entry.summary, entry.meaning, entry.example, entry.repair, entry.ways_to_silence)
        assert all(parts), entry.code
        assert entry.severity in ("error", "warning", "error or warning"), entry.code
        assert len(f"{entry.summary} {entry.meaning}") <= GITHUB_DESCRIPTION_LIMIT, entry.code


def test_explain_as_text(folder, snapshot):
    assert folder.ok("explain", "blank-line") == snapshot


def test_explain_as_json(folder):
    answer = folder.json("explain", "missing-path")
    assert " ".join(answer) == "code topic severity summary meaning example repair silence"
    assert answer["example"].endswith("[missing-path]\n")
    assert "<!-- navguide: allow src/db.py -->" in answer["silence"][0]


def test_a_code_span_is_never_wrapped(folder):
    lines = folder.ok("explain", "missing-path").splitlines()
    assert [line for line in lines if line.count("`") % 2] == []


def test_explain_without_a_code_lists_every_code(folder):
    expected = [[code, explain(code).summary] for code in explanation_files()]
    lines = folder.ok("explain").splitlines()
    assert [line.split(maxsplit=1) for line in lines if line.startswith(" ")] == expected
    listed = folder.json("explain")["codes"]
    assert [[entry["code"], entry["summary"]] for entry in listed] == expected


def test_explain_imports_no_feature(folder):
    imports = folder.run("explain", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "navguide.explanations.registry" in imports
    for package in ("app", "cards", "guide", "maps", "references", "sites", "trees", "views"):
        assert f"navguide.{package}" not in imports


def test_lint_reads_the_registry_only_if_a_code_is_ignored(stale):
    imports = stale.run("lint", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "navguide.app.lint" in imports
    assert "navguide.explanations" not in imports


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("mising-path", "did you mean 'missing-path'?"),
        ("MISSING_PATH", "did you mean 'missing-path'?"),
        ("[missing-path]", "did you mean 'missing-path'?"),
        ("lnv010", "did you mean 'LNV010'?"),
        ("guides/bad-path", "did you mean 'bad-path'?"),
        ("*", "`navguide explain` lists the codes"),
        ("", "`navguide explain` lists the codes"),
    ],
)
def test_explain_refuses_an_unknown_code(folder, typed, hint):
    done = folder.run("explain", typed)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == f"navguide: there is no code '{typed}'; {hint}\n"


def test_ignore_refuses_an_unknown_code_before_any_repair(stale):
    before = stale.files()
    done = stale.run("lint", "--fix", "--ignore", "LNV001,mising-path")
    assert (done.returncode, done.stderr) == (2, f"navguide: {MISSPELT}\n")
    assert stale.files() == before


def test_ignore_takes_a_list_with_spaces_or_empty_items(stale):
    assert stale.faults("lint", "--ignore", "") == ["2:missing-path", "3:case-mismatch"]
    assert stale.faults("lint", "--ignore", "missing-path, case-mismatch,") == []


def test_the_library_refuses_an_unknown_code(stale):
    with pytest.raises(navguide.NavguideError) as refusal:
        navguide.lint(stale.path, ignore=iter(["mising-path"]))
    assert str(refusal.value) == MISSPELT
    with pytest.raises(navguide.NavguideError, match="takes a list of codes"):
        navguide.lint(stale.path, ignore="missing-path")


def test_an_unknown_code_in_the_settings_warns_and_the_other_codes_apply(stale):
    stale.write(".navguide.toml", '[lint]\nignore = ["mising-path", "case-mismatch"]')
    assert stale.faults("lint") == ["-:unknown-code", "2:missing-path"]
    assert stale.faults("verify") == ["2:missing-path", "3:case-mismatch"]
    reports = {report.file: report.diagnostics for report in navguide.lint(stale.path)}
    assert [fault.message for fault in reports[".navguide.toml"]] == [
        f"in [lint] ignore, {MISSPELT}"
    ]


@pytest.mark.parametrize("option", ["--strict", "--fix", "--staged", "--pre-commit-hook"])
def test_an_unknown_code_in_the_settings_fails_no_run(repo, option):
    repo.add("src/a.py").write(".navguide.toml", '[lint]\nignore = ["mising-path"]').commit()
    done = repo.sub("src").run("lint", option)
    warning = f"../.navguide.toml: warning: in [lint] ignore, {MISSPELT} [unknown-code]"
    assert (done.returncode, done.stderr.rstrip()) == (0, warning)


def test_sarif_help_is_the_explanation(stale):
    rule = sarif_rules(stale.run("lint", "--format", "sarif").stdout)["missing-path"]
    entry = explain("missing-path")
    assert rule["shortDescription"]["text"] == entry.summary
    for part in (entry.meaning, entry.repair, *entry.ways_to_silence):
        assert part in rule["help"]["text"]


def test_the_code_of_a_checker_that_a_program_adds_is_known(folder):
    folder.write("notes.txt", "HELLO\n")
    rule = sarif_rules(folder.call(*TOY, "lint", "--format", "sarif").stdout)["shouting"]
    assert rule["shortDescription"]["text"] == rule["help"]["text"] == "A note in capitals."
    assert folder.call(*TOY, "explain", "shouting").stdout == "shouting\n  A note in capitals.\n"
    assert folder.call(*TOY, "lint", "--ignore", "shouting").returncode == 0
    folder.write(".navguide.toml", '[lint]\nignore = ["shouting"]')
    done = folder.call(*TOY, "lint")
    assert (done.returncode, done.stderr) == (0, "")
