"""Go's `go.mod`."""

import re
from collections.abc import Iterator

from navguide.references.manifests.base import (
    ManifestEntry,
    ManifestFormat,
    minimum,
    parse_tree,
    project,
)


def _go_mod(text: str) -> Iterator[ManifestEntry]:
    for words in _directives(text):
        match words:
            case ["module", path]:
                yield project(_without_major_version(path), "")
            case ["go", version]:
                yield from minimum("go", f">={version}")
            case ["toolchain", name]:
                yield ManifestEntry("go", name.removeprefix("go"), "tool")
            case ["require", path, version]:
                yield ManifestEntry(_without_major_version(path), version.partition("+")[0])


def _directives(text: str) -> Iterator[list[str]]:
    """The words of each directive. A line of a block gets the block's verb in front."""
    for node in parse_tree(f"{text}\n", "go_mod").children:
        if node.data == "block":
            verb, *lines = node.children
            directives = [[verb, *line.children] for line in lines]
        else:
            directives = [node.children]
        for words in directives:
            yield [str(word).strip('"') for word in words]


def _without_major_version(path: str) -> str:
    """`chi/v4` and `chi/v5` are versions of one package."""
    return re.sub(r"[/.]v\d+$", "", path)


FORMATS = [ManifestFormat(r"go\.mod", _go_mod)]
