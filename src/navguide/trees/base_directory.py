"""Finds the directory that a drawn tree starts from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from navguide.core.paths import ancestors, name_of, resolved
from navguide.documents.names import is_literal
from navguide.repo.document_past import DocumentPast
from navguide.repo.names import is_common_name
from navguide.repo.repository import Repository
from navguide.trees.blocks import TreeBlock
from navguide.trees.confidence import has_our_name
from navguide.trees.entries import TreeEntry
from navguide.trees.matching import EntryResult, TreeResult, match

_MAX_GUESSES = 6
_HEADER_WORTH = 0.5
_LEAST_SHARE_FOR_ALIAS = 2 / 3


def located(block: TreeBlock, past: DocumentPast) -> TreeResult:
    """The block's entries, matched from the base that finds the most of them."""
    repository, home, entries = past.repository, past.home, block.entries
    if block.context.base is not None:
        results = _results(
            block, entries, repository, home, [resolved("", block.context.base) or ""]
        )
        return _best(with_proofs(each, past) for each in results)
    near = list(dict.fromkeys([home, *reversed(ancestors(home)), ""]))
    obvious = list(_results(block, entries, repository, home, near))
    best = _best(obvious)
    if best.count("stale") or (best.count("alias") and not has_our_name(best, repository)):
        obvious = [with_proofs(each, past) for each in obvious]
        best = _best(obvious)
    if best.count("stale"):
        far = [base for base in _likely_bases(entries, past) if base not in near]
        guesses = [
            with_proofs(replace(r, is_guess=True), past)
            for r in _results(block, entries, repository, home, far)
        ]
        guesses = [each for each in guesses if not any(_contradicts(each, o) for o in obvious)]
        best = with_proofs(_with_aliases(_best([best, *guesses]), repository, home), past)
    return best


def with_proofs(result: TreeResult, past: DocumentPast) -> TreeResult:
    def proved(outcome: EntryResult) -> EntryResult:
        is_gone = outcome.state in ("stale", "hidden")
        is_proven = is_gone and past.mention_beside(name_of(outcome.path), outcome.path) is not None
        return replace(outcome, is_proven=True) if is_proven else outcome

    return replace(result, matches=list(map(proved, result.matches)))


def _results(
    block: TreeBlock, entries: list[TreeEntry], repository: Repository, home: str, bases: list[str]
) -> Iterator[TreeResult]:
    for base in bases:
        yield TreeResult(block, entries, match(entries, repository, base, home, {}), base)
        if _has_header(block, entries):
            yield TreeResult(
                block, entries, match(entries, repository, base, home, {0: base}), base
            )


def _best(results: Iterable[TreeResult]) -> TreeResult:
    """The first result that finds the most entries, now or in history. A header counts for half."""

    def score(result: TreeResult) -> tuple[float, bool]:
        states = [each.state for each in result.as_written().matches]
        has_header = _has_header(result.block, result.entries)
        found = states.count("found") - _HEADER_WORTH * (has_header and states[0] == "found")
        return found, has_header and states[0] == "alias"

    return max(results, key=score)


def _contradicts(guess: TreeResult, near: TreeResult) -> bool:
    """Whether the guessed base misses a distinctive entry that the obvious base finds."""
    return any(
        (there.state, here.state) == ("stale", "found") and not is_common_name(entry.name)
        for entry, there, here in zip(
            guess.entries, guess.as_written().matches, near.as_written().matches, strict=True
        )
    )


def _has_header(block: TreeBlock, entries: Sequence[TreeEntry]) -> bool:
    """Whether the first row stands above the others, and so may be any name for the base."""
    tops = sum(entry.parent is None and entry.claim in ("path", "word") for entry in entries[1:])
    return len(entries) > 1 and not tops and entries[1].parent == 0 and not entries[0].is_branch


def _likely_bases(entries: Sequence[TreeEntry], past: DocumentPast, top: int = 0) -> list[str]:
    def homes(name: str) -> list[str]:
        former = past.from_root(past.repository.history.names.directories_with(name))
        return list(dict.fromkeys([*past.repository.names.directories_with(name), *former]))

    outer = (e for e in entries if e.parent in (None, top) and is_literal(e.name))
    votes = Counter(home for entry in outer for home in homes(entry.name.strip("/")))
    header = name_of(entries[top].name.strip("/"))
    ranked = sorted(votes, key=lambda home: (-votes[home], name_of(home) != header, len(home)))
    return ranked[:_MAX_GUESSES]


def _with_aliases(result: TreeResult, repository: Repository, home: str) -> TreeResult:
    """Where a block has several drawings, each may have a base of its own."""
    entries = result.entries
    aliases = {i: each.path for i, each in enumerate(result.matches) if each.state == "alias"}
    children: dict[int, list[TreeEntry]] = {}
    for entry in entries:
        if entry.parent is not None and entry.is_branch and entry.claim == "path":
            children.setdefault(entry.parent, []).append(entry)
    for index, inner in children.items():
        top = entries[index]
        outcome = result.matches[index]
        if (
            top.parent is None
            and not top.is_branch
            and outcome.state == "stale"
            and not outcome.is_proven
        ):
            votes = Counter(
                h for each in inner for h in repository.names.directories_with(each.name.strip("/"))
            )
            for place, count in votes.most_common(1):
                if count > 1 and count / len(inner) >= _LEAST_SHARE_FOR_ALIAS:
                    aliases[index] = place
    return replace(result, matches=match(entries, repository, result.base, home, aliases))
