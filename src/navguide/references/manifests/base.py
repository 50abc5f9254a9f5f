"""What the reader of a manifest, a lock file or a toolchain file gives."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from navguide.core.grammar import build_parser

if TYPE_CHECKING:
    from lark import Lark, Tree


class ManifestEntry(NamedTuple):
    name: str
    requirement: str = ""
    """The versions that it allows, such as `^5.4.1`. A version with no operator is a pin."""
    role: Literal["dependency", "tool", "project", "property"] = "dependency"
    """A "project" is the package that the file describes. A "property" is a build's variable."""
    sets_minimum: bool = False
    """True if the file states the oldest version that works, as `requires-python` does."""


class ManifestFormat(NamedTuple):
    pattern: str
    """A regular expression for the end of the file's path, from the package's directory on."""
    read: Callable[[str], Iterable[ManifestEntry]]
    """Raises ValueError if the text is malformed."""
    locks: tuple[str, ...] = ()
    """The names of the lock files that may hold the installed versions."""


LockReader = Callable[[str], Iterable[ManifestEntry]]


def text_of(value: object) -> str:
    """A setting that should be a string. Empty if it is anything else."""
    return value if isinstance(value, str) else ""


def minimum(tool: str, requirement: object) -> list[ManifestEntry]:
    """The declaration of the oldest version of a tool that works, if the setting is there."""
    return [ManifestEntry(tool, text_of(requirement), "tool", True)] if requirement else []


def project(name: object, version: object) -> ManifestEntry:
    return ManifestEntry(text_of(name), text_of(version), "project")


def locked(packages: object) -> list[ManifestEntry]:
    """Read a list of tables that each have a `name` and a `version`."""
    return [
        ManifestEntry(text_of(package.get("name")), text_of(package.get("version")))
        for package in (packages if isinstance(packages, list) else ())
        if isinstance(package, dict)
    ]


def parse_tree(text: str, start: str) -> "Tree[Any]":
    """Parse a text by one rule of `manifest.lark`. Raises ValueError if the text is malformed."""
    from lark import UnexpectedInput

    try:
        return _parser().parse(text, start)
    except UnexpectedInput as error:
        raise ValueError(f"unexpected text on line {error.line}") from None


@cache
def _parser() -> "Lark":
    return build_parser("manifest.lark", "go_mod", "gem_call")
