"""Where other people and CI can get navguide. It is on no package index."""

import json
import re
from importlib import metadata

DISTRIBUTION = "agentic-navigation-guide"
_NAMED = re.compile(r"\A[\w.-]+(?:\[[\w, ]*\])?\s*@\s*(?=[\w+]+:)")
_PUBLIC_URL = re.compile(r"(?:git\+)?https://[\w.-]+(?::\d+)?/[\w@./+~%#=-]+", re.ASCII)
_PRIVATE_URL = re.compile(r"(?i)(?:\w+\+)?(?:file:|https?://(?!\$\{)[^/]*@|\w+://[^/$]*:[^/$]*@)")


def source_of_installation() -> str | None:
    """The git URL that this copy came from. Installers record it in `direct_url.json` (PEP 610)."""
    origin = json.loads(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "{}")
    if origin.get("vcs_info", {}).get("vcs") != "git":
        return None
    return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"


def public_url(source: str | None) -> str | None:
    """The URL in a requirement, if anybody can use it and it is safe inside any shell's quotes."""
    url = _NAMED.sub("", source or "")
    return url if _PUBLIC_URL.fullmatch(url) else None


def is_private(source: str) -> bool:
    """True for a URL that must not be committed: it names a local path, or holds a credential."""
    return bool(_PRIVATE_URL.match(_NAMED.sub("", source)))


def with_extras(source: str) -> str:
    """Turn a bare URL into a requirement with every extra. Return any other source unchanged."""
    return f"{DISTRIBUTION}[all] @ {source}" if re.match(r"[\w+]+://", source) else source
