"""Whether a declaration can be used from outside its file, by each language's own rule."""

import re
from functools import cached_property

from navguide.code.outline import Declaration

_EXPORT_LIST = re.compile(
    rb"(?m)^(?:export|(?:module\.)?exports[\w.]* =)(?: default)? (\{[^{}]*\}|\w+)"
)
_SECTION_LABEL = re.compile(rb"\b(public|protected|private)(?::|[ \t]*\n)")


class Visibility:
    def __init__(self, language: str, source: bytes, line_starts: list[int]) -> None:
        self._language = language
        self._source = source
        self._line_starts = line_starts

    def is_public(self, name: str, signature: str, offset: int, parent: Declaration | None) -> bool:
        if parent and parent.visibility != "public":
            return False
        modifiers = set(signature.partition("(")[0].split())
        is_promised = parent is not None and (
            parent.kind in ("interface", "trait") or " for " in parent.signature
        )
        match self._language:
            case "python":
                return not name.startswith("_") or name.endswith("__")
            case "go":
                return name[:1].isupper()
            case "rust":
                return is_promised or signature.startswith(("pub ", "impl", "macro"))
            case "java" | "csharp":
                return is_promised or bool(modifiers & {"public", "namespace"})
            case "javascript" | "typescript" if parent:
                return not (name.startswith(("#", "_")) or modifiers & {"private", "protected"})
            case "javascript" | "typescript":
                is_attached = "." in signature.partition("=")[0]
                return "export" in modifiers or is_attached or name in self._exported
        if parent and parent.kind in ("class", "struct"):
            return self._is_in_public_section(offset, parent)
        return "static" not in modifiers

    @cached_property
    def _exported(self) -> set[str]:
        lists = b" ".join(_EXPORT_LIST.findall(self._source))
        return set(re.findall(r"[\w$]+", lists.decode(errors="replace")))

    def _is_in_public_section(self, offset: int, parent: Declaration) -> bool:
        """C++ and Ruby divide a class by labels."""
        start = max(self._line_starts[parent.line - 1], offset - 100_000)
        if labels := _SECTION_LABEL.findall(self._source, start, offset):
            return bool(labels[-1] == b"public")
        return not (self._language == "cpp" and parent.kind == "class")
