"""Resolves imports, as written, to files of the repository."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from navguide.code.languages import language_of
from navguide.core.paths import ancestors, join, name_of, parent_of

_SCRIPT_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts", ".json")
_RUST_ROOTS = ("lib.rs", "main.rs")


class ImportResolver:
    def __init__(self, paths: Iterable[str], read: Callable[[str], bytes]) -> None:
        self._paths = set(paths)
        self._read = read
        self._known: dict[tuple[str, str, str], str | None] = {}

    def resolve(self, path: str, imports: Iterable[str]) -> list[str]:
        """What lies outside the repository is dropped."""
        language = language_of(path)
        name = language.name if language else ""
        methods = {"python": self._python, "rust": self._rust, "java": self._java}
        method = methods.get(name, self._script if name.endswith("script") else self._included)
        found: set[str] = set()
        for written in imports:
            if name == "go":
                found.update(self._go(written))
                continue
            # Only in Rust does the importer's own name matter.
            key = (name, path if name == "rust" else parent_of(path), written)
            if key not in self._known:
                self._known[key] = next(
                    (p for p in method(path, written) if p in self._paths), None
                )
            found.add(self._known[key] or path)
        return sorted(found - {path})

    def _python(self, path: str, written: str) -> Iterator[str]:
        names = written.lstrip(".").split(".")
        dots = len(written) - len(written.lstrip("."))
        above = ["", *ancestors(path)][::-1]
        if dots:
            homes = above[dots - 1 : dots]
        else:
            own = [each for each in above if join(each, "__init__.py") not in self._paths]
            homes = [*own, *self._package_homes.get(names[0], ())]
        for length in range(len(names), 0 - bool(dots), -1):
            for home in homes:
                stem = join(home, "/".join(names[:length]))
                yield from (f"{stem}.py", join(stem, "__init__.py"), f"{stem}.pyi")

    def _script(self, path: str, written: str) -> Iterator[str]:
        if written.startswith("."):
            stems = [posixpath.normpath(join(parent_of(path), written))]
        elif written.startswith(("@/", "~/")):  # The usual alias of a package's sources.
            homes = ["", *ancestors(path)][::-1]
            stems = [join(home, folder + written[2:]) for home in homes for folder in ("src/", "")]
        else:
            return
        for stem in stems:
            stem = "" if stem == "." else stem
            yield stem
            # TypeScript names its own files by what they compile to.
            for base in (re.sub(r"\.[cm]?jsx?$", "", stem), join(stem, "index")):
                yield from (base + ending for ending in _SCRIPT_ENDINGS)

    def _go(self, written: str) -> list[str]:
        for module, home in self._go_modules:
            if f"{written}/".startswith(f"{module}/"):
                return self._go_packages.get(join(home, written[len(module) + 1 :]), [])
        return []

    def _rust(self, path: str, written: str) -> Iterator[str]:
        names = written.replace(" ", "").split("::")
        above = ["", *ancestors(path)][::-1]
        owns_folder = name_of(path) in (*_RUST_ROOTS, "mod.rs")
        home = parent_of(path) if owns_folder else path.removesuffix(".rs")
        least = 0
        if names[0] == "crate":
            roots = (d for d in above for root in _RUST_ROOTS if join(d, root) in self._paths)
            home, names = next(roots, home), names[1:]
        elif names[0] in self._crates and len(names) > 1:
            home, names = self._crates[names[0]], names[1:]
        elif names[0] in ("self", "super"):
            while names and names[0] in ("self", "super"):
                home = parent_of(home) if names.pop(0) == "super" else home
        else:
            least = 1
        for length in range(len(names), least - 1, -1):
            stem = join(home, "/".join(names[:length]))
            yield from (f"{stem}.rs", *(join(stem, each) for each in ("mod.rs", *_RUST_ROOTS)))

    def _java(self, path: str, written: str) -> Iterator[str]:
        names = written.split(".")
        for length in (len(names), len(names) - 1):
            yield from self._ending_with("/".join(names[:length]) + ".java")

    def _included(self, path: str, written: str) -> Iterator[str]:
        name = written + ".rb" * (path.endswith(".rb") and not written.endswith(".rb"))
        yield posixpath.normpath(join(parent_of(path), name))
        if len(elsewhere := self._ending_with(name)) == 1:
            yield elsewhere[0]

    def _ending_with(self, tail: str) -> list[str]:
        return [each for each in self._by_name[name_of(tail)] if f"/{each}".endswith(f"/{tail}")]

    @cached_property
    def _by_name(self) -> defaultdict[str, list[str]]:
        paths = defaultdict(list)
        for path in sorted(self._paths):
            paths[name_of(path)].append(path)
        return paths

    @cached_property
    def _package_homes(self) -> dict[str, list[str]]:
        """For each top-level Python package, the directories that hold one of that name."""
        homes = defaultdict(list)
        for package in sorted(map(parent_of, self._by_name["__init__.py"]), key=len):
            if join(parent_of(package), "__init__.py") not in self._paths:
                homes[name_of(package)].append(parent_of(package))
        return homes

    @cached_property
    def _go_packages(self) -> dict[str, list[str]]:
        packages = defaultdict(list)
        for path in self._paths:
            if path.endswith(".go") and not path.endswith("_test.go"):
                packages[parent_of(path)].append(path)
        return packages

    @cached_property
    def _go_modules(self) -> list[tuple[str, str]]:
        named = self._declared("go.mod", r"(?m)^module\s+\"?([^\s\"]+)")
        return sorted(named.items(), key=lambda each: -len(each[0]))

    @cached_property
    def _crates(self) -> dict[str, str]:
        named = self._declared("Cargo.toml", r"(?ms)^\[package\].*?^name\s*=\s*\"([^\"]+)")
        return {name.replace("-", "_"): join(home, "src") for name, home in named.items()}

    def _declared(self, manifest: str, pattern: str) -> dict[str, str]:
        homes = {}
        for path in self._by_name[manifest]:
            with suppress(OSError):
                if match := re.search(pattern, self._read(path).decode(errors="replace")):
                    homes[match[1]] = parent_of(path)
        return homes
