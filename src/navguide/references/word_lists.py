"""The English words that take back a sentence's claim. The excuses read them through `Wording`."""

import re


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{pattern})(?![\w-])", re.IGNORECASE)


GONE = _words(
    r"removed|deleted|dropped|retired|renamed|moved|replace[ds]|superseded|migrated|no longer"
    r"|former(?:ly)?|previous(?:ly)?|used to be|old|legacy|obsolete|deprecated|gone|was|were"
    r"|(?:does|do)(?: not|n't) exist|there is no"
)
ALL_GONE = _words(r"removed|deleted|retired|renamed|moved|no longer|former(?:ly)?|obsolete|old")
"""What a heading or an introduction must say, to speak for all that follows it."""
NEGATION = _words(r"never|not|no|nor|\w+n't|avoid|instead of|rather than|without")
EXAMPLE = _words(
    r"e\.g\.?|eg|ex\.|for (?:instance|example)|example(?=\W*:)|such as|like|say|suppose|imagine"
)
EXAMPLE_NOUN = _words(r"examples?|samples?")
OPTIONAL = _words(
    r"optional(?:ly)?|(?:if|when|where|unless)\b[^.]{0,60}\b(?:exists?|present|missing|available)"
    r"|git-?\s?ignored|ignored by git|untracked|not (?:committed|tracked|checked in|in git)"
    r"|(?:created|generated) (?:at|on|during|after|automatically)|auto-?created"
)
PLANNED = _words(r"planned|proposed|future|todo|tbd|coming soon|to be (?:created|added|written)")
FOREIGN = _words(
    r"your|their|(?:user|consumer|customer)(?:'s|s')|upstream|downstream"
    r"|(?:other|another|separate|sibling|external|target|that) (?:repo|repository|project)"
    r"|in the \S+ repo(?:sitory)?|(?:each|an?) \w+'s"
)
_CREATES = r"creat(?:es?|ing)|generat(?:es?|ing)|produces?|outputs?|writes? to|saved? (?:as|to)|new"
CREATES_NEXT = re.compile(rf"\b(?:{_CREATES})(?: (?:an?|the|file|directory|folder))*\W*$", re.I)
MAY_CREATE = _words(
    rf"{_CREATES}|created|generated|add(?:s|ed|ing)?|writ(?:es?|ten)|sav(?:es?|ed)|cop(?:y|ies)"
    r"|put|place[sd]?|stored?|named?|called|emits?|download(?:s|ed)?|install(?:s|ed)?|will|would"
)
