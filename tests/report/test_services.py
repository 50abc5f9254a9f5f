"""What GitHub and agents are given."""

import json

from tests.support import GUIDE


def test_an_annotation_names_its_file_from_the_top(repo):
    inner = repo.sub("pkg").guide("- gone")
    assert f"::error file=pkg/{GUIDE}," in inner.run("verify", "--github-actions-check").stderr
    inner.git("init")
    done = inner.run("verify", "--github-actions-check", env={"GITHUB_WORKSPACE": str(repo.path)})
    assert f"::error file=pkg/{GUIDE}," in done.stderr


def test_sarif_doubles_braces(repo):
    (run,) = json.loads(repo.guide("- {0}").run("verify", "--format", "sarif").stdout)["runs"]
    assert "'{{0}}'" in run["results"][0]["message"]["text"]


def test_sarif_has_no_result_without_a_file(repo):
    for options in (["--recursive"], ["--root", "absent"]):
        (run,) = json.loads(repo.run("verify", *options, "--format", "sarif").stdout)["runs"]
        (invocation,) = run["invocations"]
        assert (run["results"], invocation["executionSuccessful"]) == ([], False)
        assert len(invocation["toolExecutionNotifications"]) == 1


def test_a_hook_prints_the_first_faults_and_counts_the_rest(folder):
    folder.guide(*(f"- gone{number}" for number in range(300)))
    for flag in ("--post-tool-use-hook", "--pre-commit-hook"):
        *faults, last = folder.run("verify", flag).stderr.splitlines()
        assert (len(faults), last) == (20, "and 280 more faults, which --verbose lists")
    assert len(folder.run("verify").stderr.splitlines()) == 300
    folder.guide(*[f"- {'long/' * 810}x"] * 3)
    assert len(folder.run("verify", "--post-tool-use-hook").stderr) < 4200
