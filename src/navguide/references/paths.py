"""Judges a path, a link or an import."""

import re
from difflib import get_close_matches
from functools import cached_property

from navguide.core.paths import join, name_of, parent_of, resolved
from navguide.references.selection import describes_the_present
from navguide.references.faults import DeadPath, MiscasedPath
from navguide.references.hedges import excuse
from navguide.references.lines import line_changes
from navguide.references.model import Excused, Located, PathReference, Resolved, Verdict
from navguide.documents.names import is_template, looks_like_file, looks_like_path
from navguide.references.scope import Scope, finding
from navguide.references.spelling import (
    Reading,
    can_stand,
    is_link,
    path_changes,
    plain_path,
    spelled_for,
)
from navguide.repo.faults import CaseMismatch, MissingPath, NotADirectory
from navguide.repo.history.provenance import Mention
from navguide.repo.lookup import ROOT, Place
from navguide.repo.names import is_common_name
from navguide.repo.repository import Repository
from navguide.repo.resolution import Fate, Found, Gone, Moved

_MAX_NAMESAKES = 20
_MAX_OFFERS = 3


def judge_path(reference: PathReference, scope: Scope, line: str) -> Verdict:
    return _Inquiry(reference, scope, line).verdict()


class _Inquiry:
    def __init__(self, reference: PathReference, scope: Scope, line: str) -> None:
        self._line = line.strip()
        self._reference = reference
        self._scope = scope
        self._repository = scope.repository
        self._written = plain_path(reference)
        self._tail = re.sub(r"^(?:\.{0,2}/)+", "", self._written).rstrip("/")
        self._needle = re.sub(r"^(?:\.{0,2}/)+", "", reference.text).rstrip("/")
        self._is_bare = "/" not in self._written

    def verdict(self) -> Verdict:
        reference = self._reference
        if not self._written:
            return Resolved(self._scope.path)
        if self._written.startswith("~") or not self._readings:
            return None if reference.claim == "possible" else Excused("it lies outside the root")
        for path, base in self._readings:
            if isinstance(self._look(path), Place):
                return Resolved(path, base)
        if self._endings and (self._is_bare or not self._proven(self._readings)):
            return Resolved(self._endings[0] if len(self._endings) == 1 else None)
        if proven := self._proven(self._readings):
            return self._with_proof(proven)
        if left_behind := self._left_behind():
            return left_behind
        if proven := self._proven(self._past_endings()):
            return self._with_proof(proven)
        return self._without_proof()

    def _left_behind(self) -> Verdict:
        """A path that started at the document breaks when the document moves."""
        scope, reference, history = self._scope, self._reference, self._repository.history
        if reference.claim == "possible" or self._written.startswith("/") or not history.head:
            return None
        for home, position in scope.provenance.earlier_homes(self._needle):
            for path in scope.from_root([resolved(home, self._written) or ""]):
                now = self._repository.resolver.resolve(path)
                was_there = scope.read_at(history.states_before(position)[0], path) is not None
                if was_there and isinstance(now, Found | Moved):
                    moved = Moved(
                        now.path, now.is_directory, (("renamed", history.commit(position)),)
                    )
                    return self._report(
                        Reading(path, scope.home), moved, is_error=True, is_proven=True
                    )
        return None

    @cached_property
    def _readings(self) -> list[Reading]:
        scope, form = self._scope, self._reference.form
        named = scope.named_bases(self._reference.context.directories)
        if self._written.startswith("/"):
            bases = list(reversed(scope.bases))
        elif form == "link":
            # Agents read their own files from where they work, and so do the links in those.
            bases = [scope.home, scope.owner]
        elif form == "rooted link":
            bases = [scope.owner, "", scope.home]
        elif form == "import":
            bases = [scope.home, scope.owner, ""]
        else:
            bases = [*named, *scope.bases]
        paths = {resolved(base, self._written): base for base in reversed(bases)}
        return [
            Reading(p, base) for base in bases for p in paths if paths[p] == base and p is not None
        ]

    def _look(self, path: str) -> object:
        return self._repository.lookup.find(ROOT, path) if path else ROOT

    @cached_property
    def _is_out_of_sight(self) -> bool:
        return any(
            self._scope.is_out_of_sight(path)
            or not isinstance(self._look(path), MissingPath | CaseMismatch | NotADirectory)
            # A document may be committed in a directory that is otherwise ignored.
            for path, base in self._readings
            if not (base and self._scope.is_out_of_sight(base))
        )

    @cached_property
    def _may_be_partial(self) -> bool:
        if is_link(self._reference):  # A site serves some directory as its root.
            return self._written.startswith("/")
        if self._reference.form == "import":  # Cursor finds a file by its name.
            return self._scope.path.endswith((".mdc", ".cursorrules"))
        return self._reference.form != "word"

    @cached_property
    def _endings(self) -> list[str]:
        """What it may name loosely: the end of a path, a module, or the source of a page."""
        stem = re.sub(r"\.(?:[cm]?js|html)$", "", self._tail)
        by_stem = self._repository.derived(_by_stem).get(name_of(stem), [])
        if self._is_bare and stem != self._tail:
            by_stem = [each for each in by_stem if is_link(self._reference)]
        if stem == self._tail and looks_like_file(stem):
            by_stem = []
        if not self._may_be_partial:
            stems = {re.sub(r"\.html$", "", path) for path, _ in self._readings}
            return [
                each
                for each in by_stem
                if _stem(each) in stems and each.endswith((".md", ".mdx", ".rst"))
            ]
        found = self._repository.names.ending_with(self._tail)
        return found or [each for each in by_stem if f"/{_stem(each)}".endswith(f"/{stem}")]

    def _past_endings(self) -> list[Reading]:
        if not self._may_be_partial or self._written.startswith("/"):
            return []
        paths = self._scope.from_root(self._repository.history.names.ending_with(self._tail))
        is_telling = self._reference.form != "prose" or looks_like_path(self._written)
        paths = [each for each in paths if is_telling and describes_the_present(f"{each}/")]
        return [Reading(path, None) for path in paths] if len(paths) <= _MAX_NAMESAKES else []

    def _proven(self, readings: list[Reading]) -> list[tuple[Reading, Mention]]:
        if self._reference.form == "word":
            readings = [each for each in readings if self._is_meant_as_a_path(each)]
        proofs = ((each, self._scope.proof(self._needle, each.path)) for each in readings)
        return [(reading, proof) for reading, proof in proofs if proof]

    def _is_meant_as_a_path(self, reading: Reading) -> bool:
        """A plain word is one under a directory that the text names, or if it is a file's name."""
        if reading.base in self._scope.named_bases(self._reference.context.directories):
            return bool(reading.base)
        is_file = self._repository.history.events(self._scope.from_top(reading.path))
        return bool(is_file) and not self._written.islower()

    def _with_proof(self, proven: list[tuple[Reading, Mention]]) -> Verdict:
        reference, resolver = self._reference, self._repository.resolver
        reading, then = proven[0]
        if self._scope.is_out_of_sight(reading.path):
            return Excused("git ignores it, or it is out of sight")
        fate = resolver.resolve(reading.path)
        if not isinstance(fate, Fate):
            return Resolved(reading.path)
        is_moved = isinstance(fate, Moved)
        if reference.form == "word" and not is_moved and self._repository.names.named(self._tail):
            return None
        if isinstance(fate, Moved) and fate.path in self._endings:
            return Resolved(fate.path)
        if self._endings and not is_moved:
            return Resolved()
        if reference.claim != "certain":
            hedges = reference.context.hedges
            if reason := excuse(hedges, then=then.passage, was_renamed=is_moved):
                return Excused(reason)
            if self._is_bare and self._may_be_anyones(reading, then):
                return Excused("it may be any project's file of this name")
            comes_and_goes = len(resolver.departures(reading.path)) > 1
            if isinstance(fate, Gone) and comes_and_goes and not looks_like_file(self._tail):
                return Excused("the directory has been empty before, and filled again")
        is_sure = reading.base is not None or len(proven) == 1
        is_placed = reading.base is not None and self._scope.is_for_agents
        is_error = is_moved or is_placed or not self._is_bare or reference.claim == "certain"
        return self._report(reading, fate, is_error=is_error, is_proven=is_sure)

    def _may_be_anyones(self, reading: Reading, then: Mention) -> bool:
        """A name alone often means a kind of file, of which this project happened to have one."""
        hedges = self._reference.context.hedges
        if hedges.is_example or hedges.is_foreign:
            return True
        if reading.base is None and is_common_name(self._tail):
            return True
        return not self._scope.is_for_agents and self._line not in then.passage

    def _without_proof(self) -> Verdict:
        reference, resolver = self._reference, self._repository.resolver
        miscased = [
            each for each in self._readings if isinstance(self._look(each.path), CaseMismatch)
        ]
        past = [each for each in self._readings if resolver.departure(each.path) is not None]
        anchored = [each for each in self._readings if self._is_anchored(each)]
        may_matter = (
            reference.claim == "certain" or past or anchored or looks_like_path(self._written)
        )
        if reference.claim != "possible" and (miscased or may_matter) and self._is_out_of_sight:
            return Excused("git ignores it, or it is out of sight")
        reading = (miscased or past or anchored or self._readings)[0]
        if self._is_claimed_by_syntax(is_known=bool(miscased or past), is_anchored=bool(anchored)):
            if is_template(self._written) and not (miscased or past):
                return Excused("it is a template")
            is_example = reference.context.hedges.is_example and not (miscased or past)
            if is_example and self._scope.is_for_agents:
                return Excused("it is an example")
            reading = (miscased or past or self._readings)[0]
            return self._report(
                reading, resolver.resolve(reading.path), is_error=True, is_proven=True
            )
        if reference.claim == "possible" or self._is_bare or not (miscased or past or anchored):
            return None
        if is_template(self._written):
            return Excused("it is a template")
        is_known, nearest = bool(miscased or past), self._nearest(reading)
        is_marked = reference.form != "prose" and is_known
        is_marked = is_marked or (reference.form == "code" and self._scope.is_for_agents)
        if not (is_marked or looks_like_path(self._written) or nearest):
            return None
        # Every project has a `src`, so that alone does not make a path ours.
        is_anyones = is_common_name(self._tail.partition("/")[0]) and not (is_known or nearest)
        if is_anyones and not (
            self._scope.is_for_agents and self._repository.find(parent_of(reading.path))
        ):
            return None
        if not self._tail.count("/") and not past:
            return None
        if reason := excuse(reference.context.hedges):
            return Excused(reason)
        if not (miscased or past or nearest) and reference.form == "argument":
            return Excused("the command may create it")
        return self._report(
            reading, resolver.resolve(reading.path), is_error=False, is_proven=bool(miscased)
        )

    def _is_claimed_by_syntax(self, *, is_known: bool, is_anchored: bool) -> bool:
        if self._reference.form == "import":
            is_relative = self._written.startswith(("./", "../"))
            is_file = looks_like_file(self._written) and (self._is_bare or is_anchored)
            is_document = self._written.endswith((".md", ".mdc"))
            return self._scope.is_for_agents and (is_relative or is_file or is_document)
        if not is_link(self._reference):
            return False
        # Other links are a site's routes, GitHub's own pages, or blanks such as `(url)`.
        if self._written.startswith("/"):
            return is_known or (is_anchored and looks_like_file(self._written))
        is_named = looks_like_path(self._written) or self._written.isupper()
        return is_known or is_anchored or is_named

    def _is_anchored(self, reading: Reading) -> bool:
        """Whether the first directory that it names is here."""
        first, slash, _ = self._tail.partition("/")
        start = reading.path.removesuffix(self._tail).rstrip("/")
        found = self._repository.find(join(start, first))
        return bool(slash and found and found.kind == "directory")

    def _nearest(self, reading: Reading) -> list[str]:
        """Namesakes in a directory of nearly this name, or else a sibling of nearly this one."""
        name, home = name_of(reading.path), parent_of(reading.path)
        if self._tail != reading.path and self._repository.find(self._tail):
            return [self._tail]
        namesakes = self._repository.names.named(name)
        if len(namesakes) <= _MAX_NAMESAKES * 10:
            wanted = set(reading.path.split("/"))
            deeper = [each for each in namesakes if wanted <= set(each.split("/"))]
            if found := sorted(deeper, key=len) or get_close_matches(
                reading.path, namesakes, cutoff=0.8
            ):
                return found[:_MAX_OFFERS]
        place = self._repository.find(home)
        if not place or place.kind != "directory" or place.real is None:
            return []
        siblings = list(self._repository.files.listing(place.real))[:500]
        return [join(home, each) for each in get_close_matches(name, siblings, 1, cutoff=0.85)]

    def _report(
        self, reading: Reading, fate: object, *, is_error: bool, is_proven: bool
    ) -> Verdict:
        reference = self._reference
        if not isinstance(fate, Fate):
            return Resolved(reading.path)
        old, said = Located(reference.text, reference.span), f"`{reference.text}`"
        if isinstance(fate, Moved):
            new = self._spelled(reading, fate.path)
            changes = self._changes(reading, fate.path) if is_proven else []
            kind = DeadPath if fate.steps else MiscasedPath
            what = f"became `{new}` in {fate.commit}" if fate.steps else f"is spelled `{new}`"
            replacement = new if changes else None
            fault = kind(old.span, old.text, f"{said} {what}", is_error, fate.commit, replacement)
            return finding(
                fault, changes, [] if changes or not can_stand(reference, new) else [(old, new)]
            )
        guesses = list(fate.candidates[:_MAX_OFFERS]) if fate.commit else self._nearest(reading)
        offers = [self._spelled(reading, each) for each in guesses or fate.candidates[:_MAX_OFFERS]]
        what = f"was removed in {fate.commit}" if fate.commit else "does not exist"
        hint = f"; it may be {' or '.join(f'`{each}`' for each in offers)}" if offers else ""
        fault = DeadPath(old.span, old.text, f"{said} {what}{hint}", is_error, fate.commit)
        return finding(fault, offers=[(old, each) for each in offers if can_stand(reference, each)])

    def _spelled(self, reading: Reading, new: str) -> str:
        return spelled_for(self._reference, reading, new, self._repository)

    def _changes(self, reading: Reading, new: str) -> list[tuple[Located, str]]:
        changes = path_changes(self._reference, reading, new, self._repository)
        return changes and changes + line_changes(self._reference, self._scope, reading.path, new)


def _stem(path: str) -> str:
    return path.rpartition(".")[0] if "." in name_of(path)[1:] else path


def _by_stem(repository: Repository) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for entry in repository.entries:
        if stem := entry.name.rpartition(".")[0]:
            found.setdefault(stem, []).append(entry.path)
    return found
