"""Keeps the maps that coding agents rely on true.

Names are imported on first use, because a hook pays for every import on every edit.
"""

__version__ = "0.1.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from navguide.core.diagnostics import Diagnostic, Report, Span
    from navguide.core.edits import Edit
    from navguide.core.errors import NavguideError
    from navguide.core.git_snapshot import GitSnapshot
    from navguide.core.grammar import grammar_text
    from navguide.core.snapshot import DiskSnapshot, MemorySnapshot, Snapshot
    from navguide.guide import faults
    from navguide.guide.draft import Revision
    from navguide.guide.dump import dump
    from navguide.guide.fix import fix
    from navguide.guide.format import format_guide
    from navguide.guide.model import ChoiceList, Directory, File, Guide, Line, Option, Placeholder
    from navguide.guide.parse import parse, parse_tree
    from navguide.guide.verify import verify

__all__ = [
    "ChoiceList",
    "Diagnostic",
    "Directory",
    "DiskSnapshot",
    "Edit",
    "File",
    "GitSnapshot",
    "Guide",
    "Line",
    "MemorySnapshot",
    "NavguideError",
    "Option",
    "Placeholder",
    "Report",
    "Revision",
    "Snapshot",
    "Span",
    "dump",
    "faults",
    "fix",
    "format_guide",
    "grammar_text",
    "parse",
    "parse_tree",
    "verify",
]

_HOMES = {
    "core.diagnostics": ("Diagnostic", "Report", "Span"),
    "core.edits": ("Edit",),
    "core.errors": ("NavguideError",),
    "core.git_snapshot": ("GitSnapshot",),
    "core.grammar": ("grammar_text",),
    "core.snapshot": ("DiskSnapshot", "MemorySnapshot", "Snapshot"),
    "guide": ("faults",),
    "guide.draft": ("Revision",),
    "guide.dump": ("dump",),
    "guide.fix": ("fix",),
    "guide.format": ("format_guide",),
    "guide.model": ("ChoiceList", "Directory", "File", "Guide", "Line", "Option", "Placeholder"),
    "guide.parse": ("parse", "parse_tree"),
    "guide.verify": ("verify",),
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(__import__(f"{__name__}.{home}", fromlist=[name]), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
