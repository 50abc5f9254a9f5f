from navguide.code.languages.base import Language, is_not_hidden

KOTLIN = Language(
    "kotlin",
    "kt kts",
    "tree_sitter_kotlin",
    ("kotlin",),
    is_public=is_not_hidden,
    resolve_import=lambda files, path, written: files.closest(written.split("."), ".kt"),
    has_one_line_signatures=True,
    needs_no_import=True,
    has_cards=False,
    constructor="constructor",
    separator=".",
    resolve_sample_import=lambda files, path, written: files.closest(written.split("."), ".kt", 3),
)
