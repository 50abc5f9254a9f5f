"""A path in prose, in a code span or in a command."""

import re
from collections.abc import Iterable
from functools import cached_property

from navguide.checks.model import Renamed
from navguide.code.roles import is_program
from navguide.core.edits import Edit
from navguide.core.paths import below, join, name_of, parent_of, resolved
from navguide.documents.fragments import Fragment, Located
from navguide.documents.names import is_compound, is_template, looks_like_file, looks_like_path
from navguide.references import addresses
from navguide.references.addresses import Address, addresses_in, without_dots
from navguide.references.declarations import has_string
from navguide.references.faults import DeadPath, MiscasedPath, StaleReference
from navguide.references.groups import describes_the_present
from navguide.references.kinds.base import Kind, Outcome, Proof, Replacement, hint, replacement_of
from navguide.references.line_numbers import line_changes
from navguide.references.model import Resolved
from navguide.references.namesakes import MAX_NAMESAKES, nearest_paths, paths_with_stem, stem_of
from navguide.references.source_words import SourceWords
from navguide.references.spelling import Meaning, path_changes, plain_path, spelled_for
from navguide.repo.faults import CaseMismatch, MissingPath, NotADirectory
from navguide.repo.history.provenance import Mention
from navguide.repo.lookup import ROOT, Place
from navguide.repo.names import is_common_name
from navguide.repo.resolution import Found, Moved, Resolution

_MAX_OFFERS = 3


class PathKind(Kind[Address]):
    name = "path"
    roles = addresses.ROLES
    fault_type = DeadPath
    is_path = True

    @classmethod
    def references(cls, fragment: Fragment) -> Iterable[Address]:
        return (each for each in addresses_in(fragment) if each.kind == cls.name and each.text)

    @cached_property
    def written(self) -> str:
        return plain_path(self.reference)

    @cached_property
    def tail(self) -> str:
        return without_dots(self.written)

    @property
    def dated_text(self) -> str:
        return without_dots(self.reference.text)

    @property
    def is_bare(self) -> bool:
        return "/" not in self.written

    # What the text may mean.

    @property
    def bases(self) -> list[str]:
        """The directories from which the path may start, likeliest first."""
        return [*self.scope.named_bases(self.reference.context.directories), *self.scope.bases]

    @property
    def may_be_partial(self) -> bool:
        """Whether the text may be the end of a longer path."""
        return self.reference.form != "word"

    @cached_property
    def meanings(self) -> list[Meaning]:
        if self.written.startswith("~"):
            return []
        found: dict[str | None, str] = {}
        for base in reversed(self.scope.bases) if self.written.startswith("/") else self.bases:
            found.setdefault(resolved(base, self.written), base)
        return [Meaning(path, base) for path, base in found.items() if path is not None]

    @cached_property
    def endings(self) -> list[str]:
        """The paths that the text may name loosely: by their end, or as a module or a page."""
        if not self.meanings:
            return []
        stem = re.sub(r"\.(?:[cm]?js|html)$", "", self.tail)
        if self.may_be_partial and (found := self.repository.names.ending_with(self.tail)):
            return found
        if not self._may_lack_extension(stem):
            return []
        sources = paths_with_stem(self.repository, name_of(stem))
        if self.may_be_partial:
            return [each for each in sources if f"/{stem_of(each)}".endswith(f"/{stem}")]
        pages = {path.removesuffix(".html") for path, _ in self.meanings}
        return [e for e in sources if stem_of(e) in pages and e.endswith((".md", ".mdx", ".rst"))]

    def _may_lack_extension(self, stem: str) -> bool:
        """`src/app` and `src/app.js` may both mean `src/app.ts`. `app.js` alone means itself."""
        return not looks_like_file(stem) if stem == self.tail else not self.is_bare

    def _look(self, path: str) -> object:
        return self.repository.lookup.find(ROOT, path) if path else ROOT

    def resolve(self) -> Resolved | None:
        for path, base in self.meanings:
            if isinstance(self._look(path), Place):
                return Resolved(path, base)
        if self.endings and not self._has_moved_past_its_namesakes:
            return Resolved(self.endings[0] if len(self.endings) == 1 else None)
        return None

    @property
    def _has_moved_past_its_namesakes(self) -> bool:
        """Whether history shows that the text meant another file, which has moved since."""
        if self.is_bare or not self._proven_meanings:
            return False
        return isinstance(self._fate, Moved) and self._fate.path not in self.endings

    # What history shows.

    @cached_property
    def _proven_meanings(self) -> list[tuple[Meaning, Mention]]:
        return self._with_mentions(self.meanings)

    @cached_property
    def _proven(self) -> list[tuple[Meaning, Mention]]:
        if not self.meanings:
            return []
        return (
            self._proven_meanings or self._left_behind or self._with_mentions(self._past_endings())
        )

    def _with_mentions(self, meanings: list[Meaning]) -> list[tuple[Meaning, Mention]]:
        if self.reference.form == "word":
            meanings = list(filter(self._is_word_meant_as_path, meanings))
        found = ((each, self.scope.mention_beside(self.dated_text, each.path)) for each in meanings)
        return [(meaning, mention) for meaning, mention in found if mention]

    def _is_word_meant_as_path(self, meaning: Meaning) -> bool:
        """True under a directory that the text names, and for a file's name such as `Makefile`."""
        if meaning.base in self.scope.named_bases(self.reference.context.directories):
            is_meant = bool(meaning.base)
        else:
            was_file = self.repository.history.events(self.scope.from_top(meaning.path))
            is_meant = bool(was_file) and not self.written.islower()
        has_namesake = is_meant and bool(self.repository.names.named(self.tail))
        if has_namesake:
            return isinstance(self.repository.resolver.resolve(meaning.path), Moved)
        return is_meant

    def _past_endings(self) -> list[Meaning]:
        if not self.may_be_partial or self.written.startswith("/"):
            return []
        if self.reference.form == "prose" and not looks_like_path(self.written):
            return []
        paths = self.scope.from_root(self.repository.history.names.ending_with(self.tail))
        paths = [each for each in paths if describes_the_present(f"{each}/")]
        return [Meaning(path, None) for path in paths] if len(paths) <= MAX_NAMESAKES else []

    @cached_property
    def _left_behind(self) -> list[tuple[Meaning, Mention]]:
        """A path that started at the document breaks when the document moves."""
        scope, history = self.scope, self.repository.history
        if not self.is_claim or self.written.startswith("/") or not history.head:
            return []
        if not history.names.named(name_of(self.tail)):
            return []
        for home, arrival in scope.provenance.earlier_homes(self.dated_text):
            for path in scope.from_root([resolved(home, self.written) or ""]):
                was_there = scope.read_at(history.states_before(arrival.position)[0], path)
                is_alive = isinstance(self.repository.resolver.resolve(path), Found | Moved)
                if was_there is not None and is_alive:
                    return [(Meaning(path, scope.home), arrival)]
        return []

    @cached_property
    def proof(self) -> Proof | None:
        return Proof(self._proven[0][1], self.meaning.path) if self._proven else None

    @cached_property
    def _miscased(self) -> list[Meaning]:
        """`Docker/proxy` may be two words, and `App\\Billing` a namespace."""
        if self.reference.claim != "certain" and not looks_like_path(self.written):
            return []
        return [each for each in self.meanings if isinstance(self._look(each.path), CaseMismatch)]

    @cached_property
    def _once_there(self) -> list[Meaning]:
        resolver = self.repository.resolver
        return [each for each in self.meanings if resolver.departure(each.path) is not None]

    @cached_property
    def _anchored(self) -> list[Meaning]:
        """The meanings whose first directory exists."""
        first, slash, _ = self.tail.partition("/")
        starts = ((each, each.path.removesuffix(self.tail).rstrip("/")) for each in self.meanings)
        places = ((each, self.repository.find(join(start, first))) for each, start in starts)
        return [each for each, place in places if slash and place and place.kind == "directory"]

    @property
    def is_known(self) -> bool:
        """Whether the path existed at some time, or exists in another letter case."""
        return bool(self._proven or self._miscased or self._once_there)

    @cached_property
    def meaning(self) -> Meaning:
        """What the text most likely means."""
        if self._proven:
            return self._proven[0][0]
        anchored = [] if self.is_certain else self._anchored
        found = self._miscased or self._once_there or anchored or self.meanings
        return found[0] if found else Meaning(self.tail, None)

    @cached_property
    def _fate(self) -> Resolution:
        fate = self.repository.resolver.resolve(self.meaning.path)
        if not self._proven_meanings and self._left_behind and isinstance(fate, Found | Moved):
            commit = self.repository.history.commit(self._left_behind[0][1].position)
            return Moved(fate.path, fate.is_directory, (("renamed", commit),))
        return fate

    @cached_property
    def nearest(self) -> list[str]:
        return nearest_paths(self.repository, self.meaning.path, self.tail)[:_MAX_OFFERS]

    @cached_property
    def outcome(self) -> Outcome:
        fate = self._fate
        if isinstance(fate, Found | Moved):
            return Outcome(fate.commit if isinstance(fate, Moved) else None, fate.path)
        guesses = fate.candidates if fate.commit else self.nearest or fate.candidates
        return Outcome(fate.commit, None, tuple(guesses[:_MAX_OFFERS]))

    def explanation(self) -> str:
        commit, successor, candidates = self.outcome
        said = f"`{self.reference.text}`"
        if successor is None:
            what = f"was removed in {commit}" if commit else "does not exist"
            return f"{said} {what}{hint(map(self._spelled, candidates))}"
        new = self._spelled(successor)
        return f"{said} became `{new}` in {commit}" if commit else f"{said} is spelled `{new}`"

    def fault(self, *, is_error: bool, replacement: str | None) -> StaleReference:
        commit, successor, _ = self.outcome
        fault_type = MiscasedPath if successor is not None and not commit else DeadPath
        text, span, path = self.reference.text, self.reference.span, self.meaning.path
        return fault_type(span, text, self.explanation(), is_error, commit, replacement, path=path)

    # How a new path is written.

    def _spelled(self, path: str) -> str:
        return spelled_for(self.reference, self.meaning, path, self.repository)

    def repair(self, target: str) -> Replacement | None:
        changes = path_changes(self.reference, self.meaning, target, self.repository)
        lines = line_changes(self.reference, self.scope, self.meaning.path, target)
        return replacement_of(*changes, *lines) if changes else None

    def was_taken(self, target: str) -> bool:
        first, history = self.scope.provenance.first(self.dated_text), self.repository.history
        if (
            first is None
            or (not self._proven_meanings and self._left_behind)
            or not self.outcome.commit
        ):
            return False
        path = self.scope.from_top(target)
        position = min(
            first.position + 1, self.repository.resolver.departure(self.meaning.path) or 0
        )
        return any(history.held(each, position) for each in (path, *history.paths_below(path)))

    def edits_for_renames(self, renamed: Renamed) -> Iterable[Edit]:
        changes = self._changes_for_renames(renamed)
        replacement = replacement_of(*((old, new) for old, new in changes if new != old.text))
        return replacement.edits if replacement else ()

    def _changes_for_renames(self, renamed: Renamed) -> list[tuple[Located, str]]:
        found = self.resolve()
        if found is None or not found.path or self.reference.form == "word":
            return []
        new, base = renamed(found.path), found.base
        if base is None:
            ending = f"/{self.tail}"
            if f"/{new}".endswith(ending) or not f"/{found.path}".endswith(ending):
                return []
        elif base == self.scope.home and (base or self.name != "path"):
            base = parent_of(renamed(self.scope.path))
        else:
            base = renamed(base)
        if (new, base) == (found.path, found.base):
            return []
        return path_changes(self.reference, Meaning(found.path, base), new, self.repository)

    # What the judge and the excuses ask.

    @property
    def is_successor_proven(self) -> bool:
        if not self._proven:
            return self.is_certain or (bool(self._miscased) and self.reference.form != "prose")
        return not self._leaves_its_list and (
            self.meaning.base is not None or len(self._proven) == 1
        )

    @property
    def _leaves_its_list(self) -> bool:
        """Whether the path starts at a directory that the text names, and its successor does not."""
        base = self.meaning.base
        return (
            base not in (None, *self.scope.bases)
            and below(base or "", self.outcome.successor or "") is None
        )

    @property
    def has_weak_proof(self) -> bool:
        """A deleted file that is named without a directory may be any project's."""
        is_placed = self.meaning.base is not None and self.scope.is_for_agents
        return self.is_bare and not is_placed and not self.was_renamed

    @property
    def lies_outside(self) -> bool:
        return not self.meanings

    @property
    def is_out_of_sight(self) -> bool:
        if self._proven:
            return self.scope.is_out_of_sight(self.meaning.path) and not self._was_tracked_as_source
        if not (self.is_certain or self.starts_here or looks_like_path(self.written)):
            return False  # Another excuse applies, and spares us the question to git.
        return any(
            self.scope.is_out_of_sight(path)
            or not isinstance(self._look(path), MissingPath | CaseMismatch | NotADirectory)
            # A document may be committed in a directory that is otherwise ignored.
            for path, base in self.meanings
            if not (base and self.scope.is_out_of_sight(base))
        )

    @property
    def _was_tracked_as_source(self) -> bool:
        """Whether the project tracks what the ignore pattern matches, so that it means nothing."""
        successor = self.outcome.successor
        if successor is not None and self.repository.is_ignored(successor):
            return True
        history, home = self.repository.history, parent_of(self.meaning.path)
        files = (
            history.paths_below(self.scope.from_top(home))
            if self.repository.is_ignored(home or ".git")
            else []
        )
        return any(is_program(each) and history.held(each, len(history)) for each in files)

    @property
    def may_be_a_route(self) -> bool:
        """`/docs` is an address or a mount point. `/docs/` and `/src/app.ts` are paths."""
        is_deep_and_proven = bool(self._proven) and "/" in self.tail
        return self.written.startswith("/") and not (
            looks_like_path(self.written) or is_deep_and_proven
        )

    @property
    def ends_in_a_symbol(self) -> bool:
        """`app/jobs/JobRunner` names a class by its directory."""
        home, name = parent_of(self.meaning.path), name_of(self.tail)
        if not (name.isidentifier() and is_compound(name) and self.repository.history.head):
            return False
        return any(below(home, each) for each in self.repository.derived(SourceWords).holders(name))

    @property
    def is_held_by_the_code(self) -> bool:
        """A file that the program itself names may be one that its users have."""
        is_settled = not self.was_renamed and "/" in self.tail and self.repository.history.head
        return bool(is_settled) and has_string(self.repository.derived(SourceWords), self.tail)

    @property
    def is_template(self) -> bool:
        return is_template(self.written) and not (self.is_certain and self.is_known)

    @property
    def starts_here(self) -> bool:
        """Whether the path's first directory is one of this project's, or once was."""
        if "/" not in self.tail:
            return not self.is_bare and self._is_in_named_directory
        return self.is_known or bool(self._anchored)

    @property
    def _is_in_named_directory(self) -> bool:
        """`test/` alone may be a branch's prefix. Under an item that names a directory it is not."""
        named = self.scope.named_bases(self.reference.context.directories)
        return any(each.base and each.base in named for each in self._once_there)

    @property
    def reads_as_path(self) -> bool:
        form = self.reference.form
        is_marked = (form != "prose" and self.is_known) or (
            form == "code" and self.scope.is_for_agents
        )
        return is_marked or looks_like_path(self.written) or bool(self.nearest)

    @property
    def may_be_in_any_project(self) -> bool:
        """Every project has a `src`, so that alone does not make a path ours."""
        if not is_common_name(self.tail.partition("/")[0]) or self.is_known or self.nearest:
            return False
        return not (self.scope.is_for_agents and self.repository.find(parent_of(self.meaning.path)))

    @property
    def may_name_a_kind_of_file(self) -> bool:
        """A name alone often means a kind of file, of which this project happened to have one."""
        if not (self.is_bare and self.proof):
            return False
        wording = self.wording
        if wording.gives_example or wording.speaks_of_examples or wording.says_foreign:
            return True
        if self.meaning.base is None and is_common_name(self.tail):
            return True
        line = self.scope.lines[self.reference.span.line - 1].strip()
        return not self.scope.is_for_agents and line not in (self.passage_then or "")
