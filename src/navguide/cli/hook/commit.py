"""`navguide hook git commit`: the check before a commit."""

import os
from typing import TYPE_CHECKING

from navguide.cli.hook.failures import harmless
from navguide.cli.hook.quiet_commit import QuietCommits

if TYPE_CHECKING:
    from navguide.cli.console import Console

STAGED_LINT = ["lint", "--staged", "--since", "HEAD", "--pre-commit-hook"]
"""The line that hook managers run before a commit."""

FAULTS_FOUND = 10
"""The exit status for faults. No launcher or crash gives it, so only faults stop a commit."""


@harmless
def run() -> int:
    if _may_pass_at_once(quiet := QuietCommits()):
        return 0
    from navguide.cli.console import Console

    return FAULTS_FOUND if _lint(quiet, Console()) else 0


def lint_staged() -> int:
    """Run the line that hook managers run."""
    if _may_pass_at_once(quiet := QuietCommits()):
        return 0
    from navguide.cli import exits

    return exits.run(STAGED_LINT, lambda console: _lint(quiet, console))


def _may_pass_at_once(quiet: QuietCommits) -> bool:
    """The shortcut looks only at the staged changes, so HEAD must be the only baseline."""
    return quiet.affects_nothing() and baselines() == ["HEAD"]


def _lint(quiet: QuietCommits, console: "Console") -> int:
    from navguide.app.lint import Linted, Query
    from navguide.cli.environment import request
    from navguide.cli.run_lint import run_lint
    from navguide.repo.locate import InGit

    console.choose("mode", "pre-commit-hook")
    console.check_variables()
    since = baselines()
    query = Query(request(), source=InGit(), since=since, follows_change=bool(since))

    def remember(result: Linted) -> None:
        if query.follows_change:
            quiet.remember(result.awaited_triggers, result.settings_read)

    return run_lint(console, query, if_silent=remember)


def baselines() -> list[str]:
    """The revisions whose faults are not this change's.

    The pre-commit framework also runs its hooks outside a commit, where nothing need be staged.
    Git sets GIT_INDEX_FILE for the hooks of a real commit.
    """
    if start := os.environ.get("PRE_COMMIT_FROM_REF"):
        from navguide.repo.history.baselines import with_merge_base

        return with_merge_base(os.getcwd(), start)
    is_run_by_hand = "PRE_COMMIT" in os.environ and "GIT_INDEX_FILE" not in os.environ
    return [] if is_run_by_hand else ["HEAD"]
