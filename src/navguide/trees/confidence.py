"""Avoids false alarms: only what is surely a stale path of this repository is an error."""

import re
from dataclasses import replace

from navguide.core.paths import name_of, parent_of
from navguide.repo.names import is_common_name
from navguide.repo.repository import Repository
from navguide.trees.entries import TreeEntry
from navguide.trees.matching import EntryResult, TreeResult

_EXAMPLE_WORDS = re.compile(
    r"\b(?:for (?:example|instance)|e\.g\.|an example|example:|your (?:own )?\w+|suppose|imagine"
    r"|example(?: \w+)? (?:layout|structure|tree|project)|typical|proposed|planned|output"
    r"|(?:will|would|should|might|could|may) (?:\w+ )?(?:look|create|generate|produce|have)"
    r"|(?:generates|creates|produces|scaffolds) )|# *example\b",
    re.IGNORECASE,
)
_STAND_IN = re.compile(
    r"(?:my|your|some|example|sample|foo)(?:[-_ A-Z]|app|proj|/?$)|[<{$~]|path/to"
)


_NEARLY_ALL = 3
"""Nearly all entries exist if this many do, and this many for each that does not."""
_LEAST_SHARE = 0.5
"""Of a tree's entries that must exist, if its base is an obvious one."""
_LEAST_SHARE_IN_DOUBT = 0.6
"""The same, if the base is a guess or the tree reads as an example."""
_LEAST_SHARE_WITH_EVIDENCE = 0.25
"""The same, if it has this project's name on top, or `_STRONG_EVIDENCE`."""
_SOME_EVIDENCE, _STRONG_EVIDENCE = 2, 3
"""Entries that exist, with names that not every project has."""


def without_doubtful_faults(result: TreeResult, repository: Repository) -> TreeResult:
    """Passes over the absent names that may never have been meant as paths from this base."""
    pairs = list(zip(result.entries, result.matches, strict=True))
    found, stale = result.count("found"), result.count("stale")
    nearly_all_found = found >= _NEARLY_ALL * max(stale, 1)
    is_list = result.block.notation == "bullets"
    present = [entry for entry, outcome in pairs if outcome.state == "found"]
    words_are_paths = not is_list or any(entry.claim == "word" for entry in present)
    slash_means_root = any(entry.name.startswith("/") for entry in present)
    has_routes = any("[" in entry.name for entry in present)
    absent_words = sum(e.claim == "word" and m.state == "stale" for e, m in pairs)

    def is_doubtful(entry: TreeEntry, outcome: EntryResult) -> bool:
        name = entry.name.strip("/")
        is_top = entry.parent is None or result.matches[entry.parent].state == "label"
        is_anchored = "/" in name and repository.files.kind(parent_of(outcome.path)) == "directory"
        if re.search(r"\[.*\]", name) and not has_routes:
            return True  # A blank to fill in.
        if is_top and entry.name.startswith("/") and not slash_means_root:
            return True
        is_outer = is_top or result.matches[entry.parent or 0].state == "alias"
        if is_outer and result.base and not is_common_name(name) and repository.files.kind(name):
            return True  # The tree mixes two bases.
        if entry.claim == "word" and "/" not in name:
            is_known_file = re.fullmatch(r"[A-Z][a-z]+file|LICENSE|NOTICE|COPYING", name)
            stands_out = absent_words == 1 and (words_are_paths or is_known_file)
            return not (nearly_all_found and (stands_out or outcome.is_directory))
        if entry.claim == "word":
            return not is_anchored
        if not (is_list and is_top) or entry.link or is_anchored:
            return False
        # Prose often names a file by the end of its path.
        return bool(repository.names.directories_with(name)) and not (
            stale == 1 and nearly_all_found
        )

    matches = [
        EntryResult("passed") if m.state == "stale" and not m.is_proven and is_doubtful(e, m) else m
        for e, m in pairs
    ]
    return replace(result, matches=matches)


def reason_to_skip(result: TreeResult, repository: Repository) -> str | None:
    """A tree that once described this repository still does, however much of it has rotted."""
    reason, written = _reason_to_skip(result, repository), result.as_written()
    has_proof = written.count("found") > result.count("found")
    is_telling = written.distinctive("found") or not _EXAMPLE_WORDS.search(
        result.block.introduction
    )
    return None if has_proof and is_telling and not _reason_to_skip(written, repository) else reason


def has_our_name(result: TreeResult, repository: Repository) -> bool:
    """Whether the tree's first row names the repository or the base."""
    return _plain(result.entries[0].name.strip("./")) in {
        "",
        _plain(repository.name),
        _plain(result.base),
    }


def _reason_to_skip(result: TreeResult, repository: Repository) -> str | None:
    found, stale = result.count("found"), result.count("stale")
    if not found:
        return "none of its paths exists"
    if not stale:
        return None
    tally = f"{found} of its {found + result.count('stale', 'hidden')} paths exist"
    share = found / (found + stale)
    evidence = result.distinctive("found")
    header = result.entries[0].name.strip("./") if result.matches[0].state == "alias" else ""
    is_ours = _plain(header) in {_plain(repository.name), _plain(result.base)} - {""}
    is_foreign = bool(header) and not is_ours
    is_example = _EXAMPLE_WORDS.search(result.block.introduction) or (
        is_foreign and _STAND_IN.match(header)
    )
    if is_example and not (is_ours and share >= _LEAST_SHARE_IN_DOUBT):
        is_convincing = evidence >= _SOME_EVIDENCE * max(1, result.distinctive("stale"))
        return None if is_convincing else f"it reads as an example, and only {tally}"
    if result.is_guess:
        is_enough = share >= _LEAST_SHARE_IN_DOUBT and (evidence >= _SOME_EVIDENCE or is_ours)
    elif is_foreign:
        is_enough = share > _LEAST_SHARE and (
            evidence > 0 or result.distinctive("stale", "hidden") <= 1
        )
    else:
        is_enough = share >= (
            _LEAST_SHARE_WITH_EVIDENCE if evidence >= _STRONG_EVIDENCE or is_ours else _LEAST_SHARE
        )
    return None if is_enough else f"only {tally}"


def _plain(path: str) -> str:
    """A project's name, less the version or branch that an archive adds to it."""
    return re.sub(r"-(?:v?\d.*|main|master)$|[-_. ]", "", name_of(path).casefold())
