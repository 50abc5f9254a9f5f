"""Rust's `Cargo.toml`, `Cargo.lock` and `rust-toolchain.toml`."""

from collections.abc import Iterator

from navguide.references.manifests.base import (
    ManifestEntry,
    ManifestFormat,
    locked,
    minimum,
    project,
    text_of,
)
from navguide.references.runners.formats import parse_toml, table

_GROUPS = ("dependencies", "dev-dependencies", "build-dependencies")


def _cargo_toml(text: str) -> Iterator[ManifestEntry]:
    """An entry with `workspace = true` has no requirement. The workspace's own file gives it."""
    data = parse_toml(text)
    for package in filter(None, [table(data, "package"), table(data, "workspace", "package")]):
        yield project(package.get("name"), package.get("version"))
        if version := text_of(package.get("rust-version")):
            yield from minimum("rust", f">={version}")
    for section in (data, table(data, "workspace"), *table(data, "target").values()):
        for group in _GROUPS:
            for name, entry in table(section, group).items():
                requirement = text_of(table(entry).get("version", entry))
                is_bare = requirement[:1].isdigit() and "*" not in requirement
                yield ManifestEntry(
                    text_of(table(entry).get("package")) or name,
                    f"^{requirement}" if is_bare else requirement,
                )


def _toolchain(text: str) -> list[ManifestEntry]:
    """The file is TOML, or only the channel's name."""
    channel = table(parse_toml(text), "toolchain").get("channel") if "=" in text else text.strip()
    return [ManifestEntry("rust", text_of(channel), "tool")]


LOCKS = {"Cargo.lock": lambda text: locked(parse_toml(text).get("package"))}
FORMATS = [
    ManifestFormat(r"Cargo\.toml", _cargo_toml, tuple(LOCKS)),
    ManifestFormat(r"rust-toolchain(?:\.toml)?", _toolchain),
]
