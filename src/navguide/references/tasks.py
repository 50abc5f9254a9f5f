"""Judges the task in a command such as `npm run build` or `make docs`."""

import re
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from functools import cache, partial

from navguide.core.paths import ancestors, join, name_of, parent_of, resolved
from navguide.references.faults import MissingTask
from navguide.references.hedges import excuse
from navguide.references.model import Excused, Located, Resolved, TaskReference, Verdict
from navguide.documents.names import is_template, looks_like_file
from navguide.references.scope import Scope, finding
from navguide.references.task_files import FILES, Tasks, tasks_in
from navguide.repo.history.provenance import Mention
from navguide.repo.history.renames import follow_name
from navguide.repo.repository import Repository

_MISE_DIRECTORIES = ("mise-tasks", ".mise-tasks", ".mise/tasks", "mise/tasks", ".config/mise/tasks")


def judge_task(reference: TaskReference, scope: Scope) -> Verdict:
    repository, name = scope.repository, reference.text
    declared = partial(repository.derived(_declared), reference.runner)
    homes = _homes(reference, scope)
    if homes is None:
        return Excused("it runs in a directory that is not here")
    near = [join(home, file) for home in homes for file in FILES[reference.runner]]
    for file in near:
        if (tasks := declared(None, file)) and tasks.has(name):
            return Resolved(file)
    if _needs_no_declaration(reference, homes, repository):
        return Resolved()
    everywhere = [path for file in FILES[reference.runner] for path in repository.names.named(file)]

    def declaring(at: Mention) -> str | None:
        found = ((file, declared(at.state, file)) for file in near)
        return next((file for file, tasks in found if tasks and name in tasks.bodies), None)

    held = scope.when_held(reference.command, declaring)
    elsewhere = [file for file in everywhere if (tasks := declared(None, file)) and tasks.has(name)]
    is_placed = reference.directory is not None or reference.package is not None
    if elsewhere and not (is_placed and held) and not (held and declared(None, held[1])):
        return Resolved(elsewhere[0])
    present = next((file for file in near if declared(None, file)), None)
    if held is None and (present is None or reference.claim == "possible"):
        return None
    commit = new = None
    if held:
        file = held[1]

        def bodies(state: str, path: str) -> dict[str, str]:
            tasks = declared(state, scope.from_root([path])[0]) if scope.from_root([path]) else None
            return tasks.bodies if tasks else {}

        commit, new = follow_name(
            repository.history, scope.from_top(file), name, held[0].position, bodies
        )
    tasks = (declared(None, present) if present else None) or Tasks()
    new = new if new in tasks.bodies and re.fullmatch(r"\w[\w:./-]*", new or "") else None
    then = held[0].passage if held else None
    if reason := excuse(reference.context.hedges, then=then, was_renamed=bool(new)):
        return Excused(reason)
    if held is None and is_template(name):
        return Excused("it is a template")
    offers = [] if new else get_close_matches(name, list(tasks.bodies)[:500], 1, cutoff=0.7)
    if new:
        explanation = f"the task `{name}` became `{new}` in {commit}"
    elif held and commit:
        explanation = f"the task `{name}` left `{held[1]}` in {commit}"
    else:
        explanation = f"`{held[1] if held else present}` has no task `{name}`"
    explanation += "".join(f"; it may be `{each}`" for each in offers)
    explanation += "".join(f"; `{each}` has one" for each in elsewhere[:1])
    old = Located(name, reference.span)
    is_error = bool(held) and not elsewhere
    fault = MissingTask(
        reference.span, name, explanation, is_error or bool(held and is_placed), commit, new
    )
    return finding(fault, [(old, new)] if new else [], [(old, each) for each in offers])


def _declared(repository: Repository) -> Callable[[str, str | None, str], Tasks | None]:
    """The tasks of a runner's file in a state of history, or with None as they are now."""

    def read(state: str | None, path: str) -> bytes | None:
        if state is not None:
            return repository.history.read(state, join(repository.resolver.prefix, path))
        with suppress(OSError):
            return repository.read(path)
        return None

    return cache(lambda runner, state, path: tasks_in(runner, path, partial(read, state)))


def _homes(reference: TaskReference, scope: Scope) -> list[str] | None:
    """The directories whose tasks the command may reach. None if it leaves the repository."""
    repository = scope.repository
    homes = [*scope.named_bases(reference.context.directories), *scope.bases]
    if reference.package is not None:
        wanted = reference.package.removeprefix("./")
        members = repository.manifests.named("package.json")
        is_any = not re.fullmatch(r"[\w@/.-]+(?<!\.)", wanted)
        named = (
            e
            for e in members
            if is_any or wanted in (e.name, name_of(e.name), e.directory, name_of(e.directory))
        )
        return [each.directory for each in named] or None
    if reference.directory is not None:
        places = (resolved(home, reference.directory) for home in homes)
        homes = [each for each in places if each is not None and repository.find(each)]
        # `cd project` after a clone enters the root.
        homes = homes or [""] * (reference.directory.strip("/").lower() == repository.name.lower())
        homes += [each for home in homes[:1] for each in _reach(home, reference, repository)]
    return list(dict.fromkeys(homes)) or None


def _reach(home: str, reference: TaskReference, repository: Repository) -> list[str]:
    """Every runner but make looks upwards for its file."""
    above = [] if reference.runner == "make" else [home, *reversed(ancestors(home)), ""]
    files = (join(each, file) for each in above for file in FILES[reference.runner])
    return [parent_of(file) for file in files if repository.find(file)][:1]


def _needs_no_declaration(
    reference: TaskReference, homes: list[str], repository: Repository
) -> bool:
    name = reference.text
    if looks_like_file(name) or "/" in name:
        return True
    if reference.runner == "make":
        return any(repository.find(join(home, name + end)) for home in homes for end in ("", ".c"))
    if reference.runner == "mise":
        return any(
            repository.find(join(home, each)) for home in homes for each in _MISE_DIRECTORIES
        )
    if reference.runner != "npm":
        return False
    if name == "env" or (
        name == "start" and any(repository.find(join(e, "server.js")) for e in homes)
    ):
        return True
    runs_programs = reference.claim == "possible" and not reference.command.startswith("npm")
    return runs_programs and name in repository.derived(_dependencies)


def _dependencies(repository: Repository) -> set[str]:
    """A dependency's program usually has its name."""
    manifests = repository.manifests.named("package.json")
    tables = (each.get(key) for each in manifests for key in ("dependencies", "devDependencies"))
    names = {name_of(name) for table in tables if isinstance(table, dict) for name in table}
    return names | ({"tsc"} if "typescript" in names else set())
