"""Quick fixes, formatting and renames: the edits of `fix` and `fmt`, in the editor's terms."""

import os
from collections.abc import Iterator, Mapping

from lsprotocol import types

from navguide.core.diagnostics import Diagnostic
from navguide.core.paths import within
from navguide.guide.edit.fix import Fixer
from navguide.guide.edit.format import (
    corrected_line,
    format_guide,
    with_lines,
    with_parents_slashed,
)
from navguide.guide.edit.relocate import Plan, Target, plan_of_renames, relocate
from navguide.guide.faults import BlankLine, ChildOfNonDirectory, EmptyPlaceholder, MissingPath
from navguide.guide.quoting import can_spell
from navguide.guide.verify import verify
from navguide.repo.snapshot import DiskSnapshot
from navguide.servers.lsp.client import Client
from navguide.servers.lsp.document import OpenGuide
from navguide.servers.lsp.positions import text_edits

APPLY_EDIT = "navguide.applyEdit"
_MAX_FAULTS = 10
_Repair = tuple[str, str, bool]
"""A title, the document afterwards, and whether `fix` or `fmt` would do the same unasked."""


def code_actions(
    document: OpenGuide, params: types.CodeActionParams, client: Client
) -> list[types.CodeAction] | list[types.Command]:
    only = params.context.only
    if only is not None and not {"", types.CodeActionKind.QuickFix}.intersection(only):
        return []
    found = _quick_fixes(document, params.range)
    if client.needs_commands:
        return [types.Command(each.title, APPLY_EDIT, arguments=[each.edit]) for each in found]
    for each in () if client.knows_preferred_actions else found:
        each.is_preferred = None
    return found


def _quick_fixes(document: OpenGuide, selection: types.Range) -> list[types.CodeAction]:
    snapshot = document.snapshot()
    faults = (*document.syntax_faults, *(verify(document.guide, snapshot) if snapshot else ()))
    selected = range(selection.start.line + 1, selection.end.line + 2)
    fixer = Fixer(snapshot, document.rules()) if snapshot else None
    actions: dict[str, types.CodeAction] = {}
    for fault in [f for f in faults if f.span and f.span.line in selected][:_MAX_FAULTS]:
        for title, text, is_sure in _repairs(document, fault, snapshot, fixer):
            if text != document.text and text not in actions:
                actions[text] = types.CodeAction(
                    title,
                    types.CodeActionKind.QuickFix,
                    [document.positions.diagnostic(fault)],
                    is_sure,
                    edit=types.WorkspaceEdit({document.uri: text_edits(document.text, text)}),
                )
    return list(actions.values())


def formatting(document: OpenGuide) -> list[types.TextEdit]:
    return text_edits(document.text, format_guide(document.text, document.snapshot()).after)


def after_renames(document: OpenGuide, renames: Mapping[str, str]) -> list[types.TextEdit]:
    """`renames` holds absolute paths. What leaves the root is left for the diagnostics to show."""
    if not (document.root and document.guide.opener and document.guide.closer):
        return []
    root = os.path.realpath(document.root)
    pairs = ((within(root, old), within(root, new)) for old, new in renames.items())
    inside = {old: new for old, new in pairs if old and new and can_spell(new)}
    plan = plan_of_renames(document.guide, inside)
    return text_edits(document.text, relocate(document.text, document.guide, plan)) if plan else []


def _repairs(
    document: OpenGuide, fault: Diagnostic, snapshot: DiskSnapshot | None, fixer: Fixer | None
) -> Iterator[_Repair]:
    text, guide = document.text, document.guide
    line = next(
        (each for each in guide.lines if fault.span and each.number == fault.span.line), None
    )
    if line is None:
        return
    if isinstance(fault, BlankLine | EmptyPlaceholder):
        yield (
            "Remove this line",
            with_lines(text, {line.number: None}),
            isinstance(fault, BlankLine),
        )
    elif isinstance(fault, ChildOfNonDirectory):
        yield f"Write '{fault.parent}/'", with_parents_slashed(text, snapshot), True
    elif line.item is None:
        corrected = corrected_line(line.text)
        yield f"Write '{corrected.strip()}'", with_lines(text, {line.number: corrected}), True
    elif fixer and guide.closer:
        plan = fixer.plan(guide, range(line.number, line.number + len(guide.descendants(line)) + 1))
        if moved := next(filter(None, plan.values()), None):
            title = f"Change to '{moved.path}{'/' * moved.is_directory}'"
            yield title, relocate(text, guide, plan), True
        if isinstance(fault, MissingPath):
            target = Target(fault.path, fault.expected == "directory")
            for path in fixer.candidates.get(fault.path, [])[:5]:
                guess: Plan = {target: Target(path, target.is_directory)}
                yield f"Change to '{path}'", relocate(text, guide, guess), False
            yield f"Remove '{fault.path}'", relocate(text, guide, {target: None}), False
