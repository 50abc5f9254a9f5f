from typing import Annotated

from typer import Argument, Option

from navguide.cli.console import Console
from navguide.cli.environment import request
from navguide.cli.options import DiffOption, RootOption, command, new_app
from navguide.core.errors import UsageError

app = new_app()


@command(app, "lint", checking=True)
def lint(
    console: Console,
    documents: Annotated[
        list[str] | None,
        Argument(metavar="DOC|DIR...", help="Default: agent files, READMEs, guides and more."),
    ] = None,
    root: RootOption = None,
    fix: Annotated[bool, Option("--fix", help="Write the repairs that history proves.")] = False,
    diff: DiffOption = False,
    prune: Annotated[
        bool, Option("--prune", help="Also remove the lines of trees and guides that are gone.")
    ] = False,
    since: Annotated[
        str | None, Option("--since", metavar="REV", help="Leave out the faults that REV had too.")
    ] = None,
    staged: Annotated[bool, Option("--staged", help="Check what git would commit.")] = False,
    rev: Annotated[str | None, Option("--rev", metavar="REV", help="Check a commit.")] = None,
    strict: Annotated[bool, Option("--strict", help="Fail on warnings too.")] = False,
    ignore: Annotated[
        list[str] | None, Option("--ignore", metavar="CODE", help="Leave out. Repeatable.")
    ] = None,
) -> int:
    """Check the paths, links, tasks and symbols that documents name.

    \b
    Examples:
      navguide lint
      navguide lint --fix
      navguide lint docs/ --since main --format sarif
    """
    from navguide.app.lint import Query
    from navguide.cli.hook.commit import baselines
    from navguide.cli.run_lint import run_fix, run_lint
    from navguide.repo.locate import InGit

    source = InGit(rev) if staged or rev is not None else None
    if staged and rev is not None:
        raise UsageError("--staged and --rev exclude each other")
    if fix and diff:
        raise UsageError("--fix and --diff exclude each other")
    if source and (fix or diff):
        raise UsageError("--fix and --diff repair the files on disk, not --staged or --rev")
    if prune and not (fix or diff):
        raise UsageError("--prune needs --fix or --diff")
    codes = _codes_to_ignore(ignore) if ignore else []
    revisions = [] if since is None else [since]
    if (console.mode, staged, since) == ("pre-commit-hook", True, "HEAD"):
        revisions = baselines()
    query = Query(request(root=root), documents or (), source, revisions, codes)
    if fix or diff:
        return run_fix(console, query, write=fix, prune=prune, strict=strict)
    return run_lint(console, query, strict=strict)


def _codes_to_ignore(values: list[str]) -> list[str]:
    """Each value of `--ignore` may hold several codes, separated by commas."""
    from navguide.explanations.registry import require_known_codes

    codes = [code.strip() for value in values for code in value.split(",") if code.strip()]
    require_known_codes(codes)
    return codes
