from navguide.code.languages.base import Language, is_not_hidden
from navguide.code.source_files import SourceFiles


def _resolve_import(files: SourceFiles, path: str, written: str) -> list[str]:
    stem = written.replace(".", "/")
    return files.included(path, f"{stem}.lua") or files.included(path, f"{stem}/init.lua")


LUA = Language(
    "lua",
    "lua",
    "tree_sitter_lua",
    ("lua",),
    is_public=is_not_hidden,
    resolve_import=_resolve_import,
    package_files=("init.lua",),
    has_one_line_signatures=True,
    has_cards=False,
    separator=".",
    resolve_sample_import=_resolve_import,
)
