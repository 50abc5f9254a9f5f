"""Runs lint in this process, which is ten times as quick as the command."""

from navguide.app.lint import Query, lint, repairs
from navguide.repo.locate import Request


def faults(repo, *named, **options):
    """As "LINE:code", with "?" after a warning."""
    return [
        f"{each.span.line if each.span else 0}:{each.code}{'?' * (each.severity == 'warning')}"
        for report in lint(_query(repo, named, **options)).reports
        for each in report.diagnostics
    ]


def fixed(repo, name="CLAUDE.md", prune=False):
    """The repaired text, which a second run must leave alone."""
    for change in repairs(_query(repo, [name]), prune=prune):
        repo.write(name, change.after)
    assert all(each.before == each.after for each in repairs(_query(repo, [name]), prune=prune))
    return repo.read(name)


def _query(repo, named, **options):
    return Query(Request(root=str(repo.path)), [str(repo / each) for each in named], **options)
