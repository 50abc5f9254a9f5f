"""Rewrites a drawn tree where it stands, in its own style. Lines that need no change get none."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from navguide.core.edits import Edit
from navguide.core.text import BYTE_ORDER_MARK, line_end_of, lines_with_ends, normalized
from navguide.documents.fragments import SourceLine
from navguide.trees.blocks import read_drawn_row
from navguide.trees.entries import entries_of
from navguide.trees.matching import TreeResult
from navguide.trees.plan import Plan
from navguide.trees.rows import Row

_RAILS = "│┃║┊┆¦|"
_TEES = {"└": "├", "╰": "├", "┗": "┣", "╚": "╠", "`": "|", "\\": "+", "'": "|"}
"""By the elbow that ends a family, what its other members have."""


@dataclass(eq=False)
class _Node:
    """One row. `lead` is all before its connector, and `rest` all after it."""

    lead: str = ""
    connector: str = ""
    rest: str = ""
    remark: str = ""
    remark_column: int = 0
    name: str = ""
    entries: list[int] = field(default_factory=list)
    spacers: list[str] = field(default_factory=list)
    """The lines above it that hold only rails."""
    continuations: list[str] = field(default_factory=list)
    children: list["_Node"] = field(default_factory=list)
    drawn_as: object = None
    """Its rails and whether it came last, so that a change shows."""


def redrawn(text: str, tree: TreeResult, plan: Plan) -> tuple[Edit, ...]:
    """No edit at all if the new drawing would be misread, as one with stray rows may be."""
    if not plan:
        return ()
    drawing = _Drawing(text, tree)
    lines = drawing.revised(plan)
    return (drawing.edit(lines),) if drawing.reads_as_planned(lines, plan) else ()


class _Drawing:
    def __init__(self, text: str, tree: TreeResult) -> None:
        self._text, self._tree = text, tree
        self._root = _Node()
        self._nodes: list[_Node] = []
        rows = {row.line: row for row in tree.block.rows}
        self._first, self._last = tree.entries[0].span.line, tree.entries[-1].span.line
        source = normalized(text).split("\n")
        # What a quote puts before each line.
        self._margin = source[self._first - 1].removesuffix(rows[self._first].text)
        heads = (e.text.removesuffix(e.remark.lstrip()) for e in rows.values() if e.remark)
        columns = {len(head) for head in heads if head.endswith("  ")}
        previous = self._first - 1
        for at, entry in enumerate(tree.entries):
            if entry.span.line == previous:
                self._nodes[-1].entries.append(at)
                self._nodes.append(self._nodes[-1])
                continue
            between = [each[len(self._margin) :] for each in source[previous : entry.span.line - 1]]
            node = _node(
                rows[entry.span.line],
                entry.span.column - 1 - len(self._margin),
                entry.name,
                columns,
            )
            node.entries.append(at)
            while between and not between[-1].strip(f"{_RAILS} \t\xa0"):
                node.spacers.insert(0, between.pop())
            if between:
                self._nodes[-1].continuations = between
            self._parent(entry.parent).children.append(node)
            self._nodes.append(node)
            previous = entry.span.line
        while (row := rows.get(self._last + 1)) and re.match(rf"[{_RAILS}\s]+\S", row.text):
            self._nodes[-1].continuations.append(row.text)
            self._last += 1
        for node, rails, is_last in _walk(self._root, ()):
            node.drawn_as = rails, is_last
        self._learn_style()

    def _parent(self, index: int | None) -> _Node:
        return self._root if index is None else self._nodes[index]

    def _learn_style(self) -> None:
        branches = [
            (node.connector, is_last)
            for node, _, is_last in _walk(self._root, ())
            if node.connector
        ]
        elbows, tees = (
            Counter(each[0] for each, is_last in branches if is_last == last)
            for last in (True, False)
        )
        self._connector = branches[0][0] if branches else ""
        self._elbow = max(elbows, key=lambda each: (each in _TEES, elbows[each]), default="")
        self._tee = max(tees, key=tees.__getitem__, default=_TEES.get(self._elbow, self._elbow))
        rails = (each for node in self._nodes for each in node.lead if each in _RAILS)
        self._rail = next(
            rails, "|" if self._elbow.isascii() else {"┣": "┃", "╠": "║"}.get(self._tee, "│")
        )
        steps = (c.lead[len(n.lead) :] for n in self._nodes for c in n.children if not c.connector)
        self._indent = next(filter(None, steps), "  ")

    def revised(self, plan: Plan) -> list[str]:
        entries = self._tree.entries
        for at, move in reversed(plan.items()):  # From the right, so that offsets on a line hold.
            if move and move.name != entries[at].name:
                self._rename(at, move.name)
        for at, move in plan.items():
            if move is None or move.parent != entries[at].parent:
                self._parent(entries[at].parent).children.remove(self._nodes[at])
                if move:
                    self._adopt(self._parent(move.parent), self._nodes[at])
        return [line for each in _walk(self._root, ()) for line in self._lines(*each)]

    def reads_as_planned(self, lines: list[str], plan: Plan) -> bool:
        """Whether these lines give the planned names, each under its planned parent."""
        block, entries = self._tree.block, self._tree.entries
        rows = (
            *(row for row in block.rows if row.line < self._first),
            *(read_drawn_row(SourceLine(self._first, 0, line)) for line in lines if line.strip()),
            *(row for row in block.rows if row.line > self._last),
        )
        found = entries_of(rows, block.notation)
        order = [at for node, _, _ in _walk(self._root, ()) for at in node.entries]
        planned = (plan.get(at) or entries[at] for at in order)
        return len(found) == len(order) and all(
            wanted.name in entry.spellings
            and wanted.parent == (None if entry.parent is None else order[entry.parent])
            for wanted, entry in zip(planned, found, strict=True)
        )

    def edit(self, lines: list[str]) -> Edit:
        lines = [f"{self._margin}{line}" for line in lines]
        old = lines_with_ends(self._text)
        end = (
            line_end_of(old[self._first - 1]) if len(old) > self._first else line_end_of(self._text)
        )
        closing = old[self._last - 1][len(old[self._last - 1].rstrip("\r\n")) :]
        mark = BYTE_ORDER_MARK * old[self._first - 1].startswith(BYTE_ORDER_MARK)
        return Edit(self._first, self._last + 1, mark + end.join(lines) + closing * bool(lines))

    def _rename(self, at: int, name: str) -> None:
        node, entry = self._nodes[at], self._tree.entries[at]
        start = entry.span.column - 1 - len(self._margin) - len(node.lead + node.connector)
        written = node.rest[start : start + entry.span.end_column - entry.span.column]
        old = max(
            (each for each in entry.spellings if each in written),
            key=entry.name.__eq__,
            default=written,
        )
        node.rest = node.rest[:start] + node.rest[start:].replace(old, name, 1)
        node.name = name

    def _adopt(self, parent: _Node, node: _Node) -> None:
        old_width, siblings = len(node.lead + node.connector), parent.children
        if siblings:
            node.lead, node.connector = siblings[0].lead, siblings[0].connector
        elif self._connector:
            node.lead, node.connector = " " * len(parent.lead + parent.connector), self._connector
        else:
            node.lead = parent.lead + self._indent
        new_lead = re.sub(r"\S", " ", node.lead + node.connector)

        def shifted(lead: str) -> str:
            kept = re.sub(rf"^[{_RAILS}\s]*", lambda rails: re.sub(r"\S", " ", rails[0]), lead)
            room = len(kept) - len(kept.lstrip())
            return (
                new_lead[: max(0, len(new_lead) + min(0, room - old_width))]
                + kept[min(room, old_width) :]
            )

        for each in (node, *(inner for inner, _, _ in _walk(node, ()))):
            each.lead = each.lead if each is node else shifted(each.lead)
            each.continuations = list(map(shifted, each.continuations))
            each.spacers, each.drawn_as = [], None
        named = [each for each in siblings if re.search(r"\w", each.name)]
        is_sorted = len(named) > 1 and named == sorted(named, key=lambda each: each.name.lower())
        later = [
            each
            for each in siblings
            if each not in named or (is_sorted and each.name.lower() > node.name.lower())
        ]
        if siblings and siblings[0].remark_column and node.remark_column:
            node.remark_column = siblings[0].remark_column
        siblings.insert(siblings.index(later[0]) if later else len(siblings), node)

    def _lines(
        self, node: _Node, rails: tuple[tuple[int, bool], ...], is_last: bool
    ) -> Iterator[str]:
        lead, connector, spacers, continuations = (
            node.lead,
            node.connector,
            node.spacers,
            node.continuations,
        )
        if node.drawn_as != (rails, is_last):
            lead = self._railed(lead, rails)
            connector = connector and (self._elbow if is_last else self._tee) + connector[1:]
            own = (*rails, (len(lead), not is_last)) if connector else rails
            spacers = [self._railed(each, rails).rstrip() for each in spacers]
            continuations = [self._railed(each, own) for each in continuations]
        head = lead + connector + node.rest
        if node.remark_column:
            head = f"{head.rstrip()} ".ljust(node.remark_column)
        yield from (*spacers, head + node.remark, *continuations)

    def _railed(self, text: str, rails: tuple[tuple[int, bool], ...]) -> str:
        for column, is_open in rails:
            if text[column : column + 1] and (text[column].isspace() or text[column] in _RAILS):
                text = text[:column] + (self._rail if is_open else " ") + text[column + 1 :]
        return text


def _node(row: Row, name_start: int, name: str, columns: set[int]) -> _Node:
    before = row.text[:name_start]
    is_branch = row.lead == "branch"
    parts = re.match(
        rf"((?:\s|[{_RAILS}](?![-_─]))*)([^\w\s]\S*?[-─━═_┬>]*\s+|[^\w\s][-─━═_]*)"
        if is_branch
        else r"(\s*)()",
        before,
    )
    lead, connector = parts.groups() if parts else ("", "")
    remark = row.remark.lstrip()
    head = row.text[: len(row.text) - len(remark)]
    # One space before a remark only follows the name, unless others stand in that column.
    is_column = bool(remark) and "\t" not in head and (head.endswith("  ") or len(head) in columns)
    return _Node(
        lead, connector, head[len(lead + connector) :], remark, len(head) * is_column, name
    )


def _walk(
    parent: _Node, rails: tuple[tuple[int, bool], ...]
) -> Iterator[tuple[_Node, tuple[tuple[int, bool], ...], bool]]:
    """Each row, with its ancestors' columns and whether a rail runs down each."""
    for node in parent.children:
        is_last = node is parent.children[-1]
        yield node, rails, is_last
        yield from _walk(node, (*rails, (len(node.lead), not is_last)) if node.connector else rails)
