"""What an agent is told as it starts, when it sees only this and the tools' names."""

import os

from navguide.repo.locate import Request, locate

_ALWAYS = (
    "To locate code, call find_files before you grep: it takes a question, a name, a quoted "
    "phrase, an error message or a whole bug report, and answers with lines. find_uses lists who "
    "uses a symbol or a file, and outline_file what a file declares. read_map describes a "
    "directory. After moving or deleting files, lint_documents finds what the documents now get "
    "wrong, and propose_repairs gives the patch."
)
_GUIDE = "read_guide, verify_guide and propose_fix"
_CARDS = "query_cards, show_card and card_context"


def instructions(request: Request, sites: list[str]) -> str:
    root = request.project_tree().root
    has_guide = os.path.isfile(locate(request).guide)
    has_cards = os.path.isdir(os.path.join(root, ".llmnav"))
    lines = [
        _ALWAYS,
        f"There is a guide to where things are: use {_GUIDE}."
        if has_guide
        else f"There is no guide, so skip {_GUIDE}.",
        f"The code has cards: use {_CARDS}."
        if has_cards
        else f"No cards are set up, so skip {_CARDS}.",
        *[f"find_site_page searches the documentation of: {', '.join(sites)}."] * bool(sites),
    ]
    return " ".join(lines)
