"""`navguide hook git commit`: the check before a commit."""

import os

from navguide.cli.console import Console
from navguide.cli.hook.failures import harmless

FAULTS_FOUND = 10
"""The exit status for faults. No launcher or crash gives it, so only faults stop a commit."""


@harmless
def run() -> int:
    return FAULTS_FOUND if lint_staged(Console()) else 0


def lint_staged(console: Console) -> int:
    """Run `lint --staged --since HEAD --pre-commit-hook`."""
    from navguide.app.lint import Query
    from navguide.app.verify import InGit
    from navguide.cli.environment import request
    from navguide.cli.run_lint import run_lint

    console.choose("mode", "pre-commit-hook")
    console.check_variables()
    return run_lint(console, Query(request(), source=InGit(), since=baselines()))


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
