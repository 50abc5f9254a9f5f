from navguide.code.languages.base import Language, is_not_hidden

PHP = Language(
    "php",
    "php",
    "tree_sitter_php",
    ("php",),
    is_public=is_not_hidden,
    resolve_import=lambda files, path, written: files.closest(written.split("\\"), ".php"),
    entry="language_php",
    needs_no_import=True,
    has_cards=False,
)
