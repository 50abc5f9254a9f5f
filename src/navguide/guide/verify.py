"""Compares a guide with a snapshot."""

from itertools import filterfalse, pairwise

from navguide.core.diagnostics import Diagnostic, Span, in_line_order
from navguide.core.errors import reason
from navguide.core.paths import LITTER, canonical, is_scratch
from navguide.guide.faults import (
    EmptyPlaceholder,
    MissingPath,
    NotADirectory,
    NotAFile,
    OutsideRoot,
    Unreadable,
)
from navguide.guide.model import Directory, File, Guide, Line, Placeholder
from navguide.repo.lookup import ROOT, Lookup, Place
from navguide.repo.snapshot import Snapshot, with_hidden

_Parent = tuple[Place, Span | None]
"""A directory that was found, and where the guide lists it."""


def verify(guide: Guide, snapshot: Snapshot) -> tuple[Diagnostic, ...]:
    """Every way in which the guide is untrue, in line order.

    Lines with a syntax fault, and all below them, are passed over: see to those first.
    """
    faults = _Verifier(guide, snapshot).run()
    # Only after a failure, because asking git about a sparse checkout takes time.
    if faults and (whole := with_hidden(snapshot)) is not snapshot:
        return _Verifier(guide, whole).run()
    return faults


class _Verifier:
    def __init__(self, guide: Guide, snapshot: Snapshot) -> None:
        self._guide = guide
        self._snapshot = snapshot
        self._lookup = Lookup(snapshot)
        self._faults: list[Diagnostic] = []
        self._unreadable: set[_Parent] = set()
        self._has_unlisted: dict[str, bool] = {}

    def run(self) -> tuple[Diagnostic, ...]:
        placeholders: list[tuple[Place, Span]] = []
        levels: list[list[_Parent]] = [[(ROOT, self._guide.opener)]]
        has_plain_file = self._lookup.has_plain_file
        for line in self._guide.lines:
            if line.depth >= len(levels):
                continue
            del levels[line.depth + 1 :]
            item = line.item
            # Most lines are just this, and an editor checks them on every keystroke.
            is_simple = len(levels[-1]) == 1
            if is_simple and type(item) is File and has_plain_file(levels[-1][0][0], item.path):
                continue
            found: list[_Parent] = []
            bare_placeholder = isinstance(line.item, Placeholder) and not line.comment
            targets = line.targets if levels[-1] else ()
            for parent in levels[-1]:
                if (targets or bare_placeholder) and self._can_look_into(parent):
                    for target in targets:
                        if place := self._check(parent[0], target, line):
                            found.append((place, target.span))
                    if line.item and bare_placeholder:
                        placeholders.append((parent[0], line.item.span))
            levels.append(found)
        # Last, because an item anywhere in the guide may mention a name.
        for place, span in placeholders:
            self._check_placeholder(place, span)
        return in_line_order(self._faults)

    def _can_look_into(self, parent: _Parent) -> bool:
        """A directory that cannot be listed is reported once, at its own line."""
        place, span = parent
        if place.kind == "submodule":
            return False
        try:
            if place.real is not None:
                self._snapshot.listing(place.real)
        except OSError as error:
            if parent not in self._unreadable:
                self._unreadable.add(parent)
                self._faults.append(Unreadable(span, place.path or ".", reason(error)))
            return False
        return True

    def _check(self, parent: Place, target: File | Directory, line: Line) -> Place | None:
        """The directory in which the item's children lie, if it is one and is in order."""
        wants_file = isinstance(target, File)
        span = target.span
        found = self._lookup.find(parent, target.path, span, "file" if wants_file else "directory")
        if not isinstance(found, Place):
            if not (isinstance(found, MissingPath) and self._may_be_absent(found, line)):
                self._faults.append(found)
        elif wants_file:
            if found.kind != "file" and not found.passes_as_file:
                self._faults.append(NotAFile(span, found.path, found.kind))
        elif found.kind in ("directory", "submodule"):
            return found
        else:
            self._faults.append(NotADirectory(span, found.path, found.path, found.kind))
        return None

    def _may_be_absent(self, fault: MissingPath, line: Line) -> bool:
        """Git holds no empty directory, so it cannot have one that is listed as empty."""
        if self._snapshot.holds_empty_directories or fault.broken_link:
            return False
        family = (line, *self._guide.descendants(line))
        has_children = [later.depth > each.depth for each, later in pairwise(family)]
        return all(
            is_parent or (isinstance(each.item, Placeholder) and each.comment)
            for each, is_parent in zip(family, [*has_children, False], strict=True)
        )

    def _check_placeholder(self, place: Place, span: Span) -> None:
        if place.real is None:
            self._faults.append(OutsideRoot(span, place.path))
            return
        if place.real not in self._has_unlisted:
            mentioned = set(map(canonical, self._lookup.mentioned[place.real])) | LITTER
            names = filterfalse(is_scratch, self._snapshot.listing(place.real))
            self._has_unlisted[place.real] = any(canonical(n) not in mentioned for n in names)
        if not self._has_unlisted[place.real]:
            self._faults.append(EmptyPlaceholder(span, place.path or "."))
