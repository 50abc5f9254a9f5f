"""Builds, validates and reads a project's maps."""

import os
from dataclasses import replace

from navguide.code.languages import require_outlines
from navguide.core import disk
from navguide.core.changes import apply_changes
from navguide.core.diagnostics import Report
from navguide.core.errors import NavguideError
from navguide.core.faults import NOT_UTF8_NAME
from navguide.core.locks import project_locked
from navguide.core.paths import ancestors, join, within
from navguide.core.text import normalized
from navguide.maps.comparison import UpdatePlan, compare
from navguide.maps.layout import INDEX_NAME, MAP_NAME, Pair, render_all
from navguide.overview.project import Project
from navguide.overview.survey import Survey
from navguide.repo.locate import Request, display_path
from navguide.search.index import SearchIndex
from navguide.search.tracking import IndexOptions


def build(root: str | os.PathLike[str], *, force: bool = False) -> list[Report]:
    """Bring every map file up to date. Gives the faults that remain. Needs the `[code]` extra."""
    with project_locked(os.fspath(root)):
        found = plan_update(Request(root=os.fspath(root)), IndexOptions(), force=force)
        apply_changes(found.changes)
    return found.remaining


def validate(root: str | os.PathLike[str]) -> list[Report]:
    """One report per map file with faults."""
    return plan_update(Request(root=os.fspath(root)), IndexOptions()).reports


def plan_update(
    request: Request, options: IndexOptions, *, force: bool = False, clean: bool = False
) -> UpdatePlan:
    """What it takes to bring the map files up to date, or with `clean` to be rid of them."""
    project = Project(request)
    snapshot = project.snapshot
    directories = [each.path for each in project.entries if each.kind == "directory"]
    foreign = {path for path in directories if snapshot.kind(f"{path}/.git")}
    pairs = {} if clean else _pairs(project, sorted(foreign), options)
    own = [
        path for path in directories if not foreign or foreign.isdisjoint([*ancestors(path), path])
    ]
    # A name that is not UTF-8 is left out of every clone's maps alike.
    unseen = [] if clean else [e.path for e in project.unseen if e.reason != NOT_UTF8_NAME]
    found = compare(snapshot, ["", *own], pairs, unseen, force=force)
    warnings = [Report("", tuple(project.unseen))] if project.unseen else []

    def for_display(reports: list[Report]) -> list[Report]:
        return [
            replace(each, file=display_path(os.path.join(snapshot.root, each.file)))
            for each in reports + warnings
        ]

    return UpdatePlan(for_display(found.reports), found.changes, for_display(found.remaining))


def _pairs(
    project: Project, inner_repositories: list[str], options: IndexOptions
) -> dict[str, Pair]:
    require_outlines()
    comments, entries = project.comments(), project.entries
    links = [project.snapshot.follow(each.path) for each in entries if each.kind == "link"]
    inputs = ([(each.path, each.kind) for each in entries], links, inner_repositories, comments)

    def rendered(index: SearchIndex) -> dict[str, Pair]:
        texts = index.remembered(
            "maps", inputs, lambda: render_all(Survey(index, entries, comments))
        )
        return {directory: Pair(*pair) for directory, pair in texts.items()}

    return project.with_index(rendered, options)


def tier_text(root: str, directory: str, tier: int) -> str:
    """Tier 0 is the root's index. Tier 1 is a directory's index and map."""
    inside = within(root, os.path.realpath(directory))
    if inside is None:
        raise NavguideError(f"'{directory}' is outside the root")
    texts = []
    for path in [join(inside, INDEX_NAME), join(inside, MAP_NAME)] if tier else [INDEX_NAME]:
        file = os.path.join(root, path)
        if os.path.islink(file) or not os.path.isfile(file):
            raise NavguideError(f"there is no '{path}'; 'navguide map build' writes it")
        texts.append(normalized(disk.content(file).decode(errors="replace")))
    return "\n".join(texts)
