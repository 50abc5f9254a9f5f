"""Reads the sentence around a reference for words that take its claim back."""

import re
from functools import lru_cache

from navguide.references.model import Hedges

_REACH = 160
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\betc)(?<!\bvs)(?<!\bex)[.!?][*_)]*\s")
_CLAUSE_END = re.compile(r"[;:—–]\s|\s-\s|\bbut\b|,\s(?=[a-z]{3})")


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{pattern})(?![\w-])", re.IGNORECASE)


_GONE = _words(
    r"removed|deleted|dropped|retired|renamed|moved|replace[ds]|superseded|migrated|no longer"
    r"|former(?:ly)?|previous(?:ly)?|used to be|old|legacy|obsolete|deprecated|gone|was|were"
    r"|(?:does|do)(?: not|n't) exist|there is no"
)
_ALL_GONE = _words(r"removed|deleted|retired|renamed|moved|no longer|former(?:ly)?|obsolete|old")
"""What a heading or an introduction must say, to speak for all that follows it."""
_NEGATION = _words(r"never|not|no|nor|\w+n't|avoid|instead of|rather than|without")
_EXAMPLE = _words(
    r"e\.g\.?|eg|ex\.|for (?:instance|example)|example(?=\W*:)|such as|like|say|suppose|imagine"
)
_NEAR_EXAMPLE = _words(r"examples?|samples?")
_OPTIONAL = _words(
    r"optional(?:ly)?|(?:if|when|where|unless)\b[^.]{0,60}\b(?:exists?|present|missing|available)"
    r"|planned|proposed|future|todo|git-?\s?ignored|untracked|not (?:committed|tracked)"
)
_FOREIGN = _words(
    r"your|their|(?:user|consumer|customer)(?:'s|s')|upstream|downstream"
    r"|(?:other|another|separate|sibling|external|target|that) (?:repo|repository|project)"
    r"|in the \S+ repo(?:sitory)?|(?:each|an?) \w+'s"
)
_CREATES = r"creat(?:es?|ing)|generat(?:es?|ing)|produces?|outputs?|writes? to|saved? (?:as|to)|new"
_CREATED_NEXT = re.compile(rf"\b(?:{_CREATES})(?: (?:an?|the|file|directory|folder))*\W*$", re.I)
_MAY_CREATE = _words(
    rf"{_CREATES}|created|generated|add(?:s|ed|ing)?|writ(?:es?|ten)|sav(?:es?|ed)|cop(?:y|ies)"
    r"|put|place[sd]?|stored?|named?|called|emits?|download(?:s|ed)?|install(?:s|ed)?|will|would"
)


@lru_cache(maxsize=8)
def hedges_around(prose: str, start: int, end: int, lead_in: str) -> Hedges:
    """`prose` has its code blanked out. `lead_in` is what introduces its list, table or block."""
    before = _SENTENCE_END.split(prose[max(0, start - _REACH) : start])[-1]
    after = _SENTENCE_END.split(prose[end : end + _REACH])[0]
    sentence = f"{before} … {after}"
    gone = _GONE.search(sentence) or _ALL_GONE.search(lead_in)
    return Hedges(
        gone=gone[0] if gone else "",
        is_negated=bool(_NEGATION.search(_CLAUSE_END.split(before)[-1])) or "❌" in before,
        is_example=bool(_EXAMPLE.search(before) or _EXAMPLE.search(lead_in)),
        may_be_example=bool(_NEAR_EXAMPLE.search(sentence) or _NEAR_EXAMPLE.search(lead_in)),
        is_optional=bool(_OPTIONAL.search(sentence) or _OPTIONAL.search(lead_in)),
        is_foreign=bool(_FOREIGN.search(sentence) or _FOREIGN.search(lead_in)),
        is_to_be_created=bool(_CREATED_NEXT.search(before[-40:])),
        may_be_created=bool(_MAY_CREATE.search(sentence) or _MAY_CREATE.search(lead_in)),
    )


def last_sentence(prose: str) -> str:
    return _SENTENCE_END.split(prose[-_REACH:].rstrip())[-1]


def excuse(hedges: Hedges, *, then: str | None = None, was_renamed: bool = False) -> str | None:
    """Why a reference that does not resolve is no fault.

    `then` is its passage at a commit where it did resolve. A word that stood there already cannot
    be saying that it is gone.
    """
    if hedges.gone and (then is None or hedges.gone not in then):
        return "it is said to be gone"
    if was_renamed:
        return None
    is_new_denial = hedges.is_negated and (then is None or not _NEGATION.search(then))
    reasons = {
        "it is an example": hedges.is_example or (hedges.may_be_example and then is None),
        "it need not exist": hedges.is_optional or is_new_denial,
        "it is to be created": hedges.is_to_be_created or (hedges.may_be_created and then is None),
        "it is someone else's": hedges.is_foreign and then is None,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)
