"""Precision comes first: what is not surely a stale path of this repository is no error."""

import re
from dataclasses import replace

from navguide.core.paths import name_of, parent_of
from navguide.trees.entries import TreeEntry
from navguide.trees.matching import EntryResult, Files, TreeResult
from navguide.trees.path_heuristics import is_common_name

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


def without_doubtful_faults(reading: TreeResult, files: Files) -> TreeResult:
    """Passes over the absent names that may never have been meant as paths from this base."""
    pairs = list(zip(reading.entries, reading.matches, strict=True))
    found, stale = reading.count("found"), reading.count("stale")
    nearly_all_found = found >= 3 and found >= 3 * stale
    is_list = reading.block.notation == "bullets"
    present = [entry for entry, outcome in pairs if outcome.state == "found"]
    words_are_paths = not is_list or any(entry.claim == "word" for entry in present)
    slash_means_root = any(entry.name.startswith("/") for entry in present)
    absent_words = sum(e.claim == "word" and m.state == "stale" for e, m in pairs)

    def is_doubtful(entry: TreeEntry, outcome: EntryResult) -> bool:
        name = entry.name.strip("/")
        is_top = entry.parent is None or reading.matches[entry.parent].state == "label"
        is_anchored = "/" in name and files.snapshot.kind(parent_of(outcome.path)) == "directory"
        if is_top and entry.name.startswith("/") and not slash_means_root:
            return True
        is_outer = is_top or reading.matches[entry.parent or 0].state == "alias"
        if is_outer and reading.base and not is_common_name(name) and files.snapshot.kind(name):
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
        return bool(files.directories_with(name)) and not (stale == 1 and nearly_all_found)

    matches = [
        EntryResult("passed") if m.state == "stale" and is_doubtful(e, m) else m for e, m in pairs
    ]
    return replace(reading, matches=matches)


def reason_to_skip(reading: TreeResult, files: Files) -> str | None:
    found, stale = reading.count("found"), reading.count("stale")
    if not found:
        return "none of its paths exists"
    if not stale:
        return None
    tally = f"{found} of its {found + reading.count('stale', 'hidden')} paths exist"
    share = found / (found + stale)
    evidence = reading.distinctive("found")
    header = reading.entries[0].name.strip("./") if reading.matches[0].state == "alias" else ""
    is_ours = _plain(header) in {_plain(files.root_name), _plain(reading.base)} - {""}
    is_foreign = bool(header) and not is_ours
    is_example = _EXAMPLE_WORDS.search(reading.block.introduction) or (
        is_foreign and _STAND_IN.match(header)
    )
    if is_example and not (is_ours and share >= 0.6):
        is_convincing = evidence >= max(2, 2 * reading.distinctive("stale"))
        return None if is_convincing else f"it reads as an example, and only {tally}"
    if reading.is_guess:
        is_enough = share >= 0.6 and (evidence >= 2 or is_ours)
    elif is_foreign:
        is_enough = share > 0.5 and (evidence > 0 or reading.distinctive("stale", "hidden") <= 1)
    else:
        is_enough = share >= 0.5 or (share >= 0.25 and (evidence >= 3 or is_ours))
    return None if is_enough else f"only {tally}"


def _plain(path: str) -> str:
    """A project's name, less the version or branch that an archive adds to it."""
    return re.sub(r"-(?:v?\d.*|main|master)$|[-_. ]", "", name_of(path).casefold())
