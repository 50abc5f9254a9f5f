"""Reads the globs that scope a rule, and judges those and the globs in the text."""

import re
from collections.abc import Callable, Iterable, Iterator

from navguide.core.diagnostics import Span
from navguide.core.errors import UsageError
from navguide.core.paths import below, join, resolved
from navguide.documents.markdown.blocks import Markdown
from navguide.documents.markdown.front_matter import front_matter_fields, front_matter_length
from navguide.references.faults import EmptyGlob
from navguide.references.hedges import excuse
from navguide.references.model import Context, Excused, GlobReference, Located, Resolved, Verdict
from navguide.references.scope import Scope, finding
from navguide.repo.globs import compile_globs
from navguide.repo.history.provenance import Mention
from navguide.repo.repository import Repository
from navguide.repo.resolution import Commit, Moved

_FIELDS = {
    r"\.mdc$|\.(?:windsurf|devin)/rules/": "globs",
    r"\.claude/rules/|\.clinerules/|\.cline/rules/": "paths",
    r"\.instructions\.md$": "applyTo",
    r"\.kiro/steering/": "fileMatchPattern",
}
"""By the rule's path, the one field that its agent reads."""
_GLOB = re.compile(r""""([^"]*)"|'([^']*)'|((?:\{[^{}]*\}|\[[^\[\]"',]*\](?=\S)|[^\s,\[\]"'])+)""")
_ITEM = re.compile(r"(?:\{[^{}]*\}|[^\s,])(?:\{[^{}]*\}|[^,])*")
_MAX_WITNESSES = 5


def scoping_globs(path: str, markdown: Markdown) -> Iterator[GlobReference]:
    field = next((name for rule, name in _FIELDS.items() if re.search(rule, path)), None)
    text = "\n".join(line.text for line in markdown.lines[:200]) if field else ""
    fields = front_matter_fields(text)
    if field not in fields or fields.get("alwaysApply") == "true":
        return
    if fields.get("trigger", "glob").strip("\"'") != "glob":
        return
    globs: list[Located] = []
    is_inside = False
    for line in markdown.lines[: front_matter_length(text) - 1]:
        key = re.match(r"([\w-]+):|\s*- |", line.text)
        assert key
        is_inside = key[1] == field if key[1] else is_inside
        value = re.split(r"(?:^|\s)#", line.text[:5000])[0] if is_inside else ""
        for found in _GLOB.finditer(value, key.end()):
            for item in _ITEM.finditer(value, *found.span(found.lastindex or 0)):
                glob, column = item[0].rstrip(), line.offset + item.start() + 1
                globs.append(Located(glob, Span(line.number, column, column + len(glob))))
    globs = [each for each in globs if not re.fullmatch(r"!.*|null|~|[|>]-?", each.text)]
    if globs:
        yield GlobReference(*globs[0], "certain", Context(), tuple(globs))


def judge_glob(reference: GlobReference, scope: Scope) -> Verdict:
    is_rule = reference.claim == "certain"
    named = scope.named_bases(reference.context.directories)
    bases = [scope.owner, ""] if is_rule else [*named, *scope.bases]
    try:
        if any(_has_match(each.text, bases, scope, is_rule=is_rule) for each in reference.globs):
            return Resolved()
    except UsageError:
        return Excused("it has too many alternatives to try")
    homes = {
        glob: [resolved(base, _fixed_part(glob.text)) or "" for base in bases]
        for glob in reference.globs
    }
    samples = (
        join(base, glob.text.replace("*", "x")) for glob in reference.globs for base in bases
    )
    if any(scope.is_out_of_sight(each) for each in samples):
        return Excused("git ignores it, or it is out of sight")
    changes: list[tuple[Located, str]] = []
    commit = None
    for glob, directories in homes.items():
        for base, directory in zip(bases, directories, strict=True):
            fate = scope.repository.resolver.resolve(directory)
            if isinstance(fate, Moved):
                new = _in_directory(glob.text, base, fate.path)
                if new and _has_match(new, [base], scope, is_rule=is_rule):
                    changes.append((glob, new))
                    commit = commit or fate.commit
                    break
    proof = _proof(reference.text, bases, scope)
    if not is_rule:
        if proof is None:
            return None
        if reason := excuse(
            reference.context.hedges, then=proof[0].passage, was_renamed=bool(changes)
        ):
            return Excused(reason)
    commit = commit or (proof[1] if proof else None)
    explanation = f"no file matches {' or '.join(f'`{each.text}`' for each in reference.globs[:5])}"
    if changes:
        explanation = f"`{changes[0][0].text}` became `{changes[0][1]}`" + (
            f" in {commit}" if commit else ""
        )
    elif commit:
        explanation += f" since {commit}"
    replacement = changes[0][1] if changes else None
    first = changes[0][0] if changes else reference.globs[0]
    return finding(
        EmptyGlob(first.span, first.text, explanation, True, commit, replacement), changes
    )


def after_rename(
    reference: GlobReference, scope: Scope, renamed: Callable[[str], str]
) -> list[tuple[Located, str]]:
    changes = []
    for glob in reference.globs:
        places = ((base, resolved(base, _fixed_part(glob.text)) or "") for base in scope.bases)
        base, directory = next((e for e in places if scope.repository.find(e[1])), ("", ""))
        if renamed(directory) != directory and (
            new := _in_directory(glob.text, base, renamed(directory))
        ):
            changes.append((glob, new))
    return changes


def _in_directory(glob: str, base: str, directory: str) -> str | None:
    home = below(base, directory) or ""
    old = _fixed_part(glob).lstrip("/").removeprefix("./")
    return glob.replace(old, home, 1) if old and re.fullmatch(r"[\w./@+-]+", home) else None


def _fixed_part(glob: str) -> str:
    """The directories before the first wildcard, or all of a glob that has none."""
    wildcard = re.search(r"[*?{\[]", glob)
    return glob[: wildcard.start()].rpartition("/")[0] if wildcard else glob.rstrip("/")


def _has_match(glob: str, bases: list[str], scope: Scope, *, is_rule: bool) -> bool:
    if any(scope.repository.find(resolved(base, glob) or "\0") for base in bases):
        return True
    # Agents differ on how deep `*.ts` reaches, and a glob in the text may be partial.
    starts = bases if is_rule and "/" in glob else ["**"]
    paths = scope.repository.derived(_paths_by_directory_name)
    return any(
        _matching(glob, starts, paths.get(_fixed_part(glob).rpartition("/")[2].strip("."), ()))
    )


def _paths_by_directory_name(repository: Repository) -> dict[str, list[str]]:
    """So that a glob is tried only on paths that have the last directory that it names."""
    found: dict[str, list[str]] = {}
    for entry in repository.entries:
        for name in {"", *entry.path.split("/")}:
            found.setdefault(name.strip("."), []).append(entry.path)
    return found


def _matching(glob: str, bases: list[str], paths: Iterable[str]) -> Iterator[str]:
    # `[id]` is as often a route's directory as a class of letters.
    glob = re.sub(r"^(?:\.{0,2}/)+", "", glob).rstrip("/")
    spellings = {glob, glob.replace("[", "[[]"), re.sub(r"\*\*(?=[^/])", "**/*", glob)}
    pattern = compile_globs(*(join(base, each) for base in bases for each in sorted(spellings)))
    return filter(pattern.match, paths)


def _proof(glob: str, bases: list[str], scope: Scope) -> tuple[Mention, Commit] | None:
    """The document held the glob when the last file that matched it went."""
    history, fixed = scope.repository.history, _fixed_part(glob)
    homes = {scope.from_top(resolved(base, fixed) or "") for base in bases} if fixed else ()
    past = scope.from_root(path for home in homes for path in history.paths_below(home))
    gone = {
        path: scope.repository.resolver.departure(path) for path in _matching(glob, bases, past)
    }
    for path in sorted(gone, key=lambda each: -(gone[each] or 0))[:_MAX_WITNESSES]:
        if mention := scope.proof(glob, path):
            return mention, history.commit(gone[path] or 0)
    return None
