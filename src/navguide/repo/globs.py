"""The one glob dialect: `*` and `?` within a name, `**` across names, `[a-z]` and `{ts,js}`."""

import re
from functools import lru_cache

from navguide.core.errors import UsageError


@lru_cache(maxsize=1024)
def compile_globs(*globs: str) -> re.Pattern[str]:
    """Matches the paths that any of the globs does. Dotfiles are no exception, and case counts."""
    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.FORCEUNIX | glob.CASE
    try:
        patterns, _ = glob.translate([each.removeprefix("./") for each in globs], flags=flags)
    except Exception as error:  # wcmatch has no public type for too many expansions.
        raise UsageError(f"cannot use the glob '{', '.join(globs)}': {error}") from None
    return re.compile("|".join(patterns) or "(?!)")
