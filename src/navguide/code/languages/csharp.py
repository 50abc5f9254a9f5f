from navguide.code.languages.base import Language

CSHARP = Language(
    "csharp",
    "cs",
    "tree_sitter_c_sharp",
    ("csharp",),
    is_public=lambda d: d.is_in_interface or bool(d.modifiers & {"public", "namespace"}),
    resolve_import=lambda files, path, written: [],
)
