"""One model for all the formats. A `line` says where something was read, and is no part of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote, urlsplit

PAGE_TYPES = (
    *("tutorial", "reference", "guide", "overview", "use-case", "tool-reference", "sdk-guide"),
    *("api-reference", "api-endpoint", "api-hub", "best-practices", "changelog"),
)
METHODS = ("GET", "POST", "PATCH", "DELETE")
PLACEHOLDER = re.compile(r"\{(sdk|endpoint(?:[_-]path)?)\}")


@dataclass(frozen=True, slots=True)
class Page:
    path: str
    title: str = ""
    type: str = ""
    method: str = ""
    description: str = ""
    sdk: str = ""
    """Set on the pages that a pattern stands for."""
    line: int = field(default=1, compare=False)
    suffix: str = ""
    """The `?…` and `#…` of its address, which only llms.txt can hold."""
    headings: tuple[str, ...] = ()
    """Only the JSON holds these, and the next."""
    edited: tuple[str, ...] = ()
    """The fields that a person has set, which a rebuild keeps."""


@dataclass(frozen=True, slots=True)
class Section:
    """A section or a subsection. `page_count` is what the file claims."""

    name: str
    path_prefix: str = ""
    page_count: int | None = None
    pages: tuple[Page, ...] = ()
    subsections: "tuple[Section, ...]" = ()
    description: str = ""
    line: int = field(default=1, compare=False)

    @property
    def listed(self) -> list[Page]:
        return [*self.pages, *(page for each in self.subsections for page in each.pages)]

    def covers(self, path: str) -> bool:
        return f"{path}/".startswith(f"{self.path_prefix.rstrip('/')}/")


@dataclass(frozen=True, slots=True)
class Pattern:
    """The same endpoints for each of several SDKs."""

    sdks: tuple[str, ...]
    url_template: str
    endpoints: tuple[str, ...]
    pages_per_sdk: int | None = None
    hubs: frozenset[str] = frozenset()
    endpoint_type: str = "api-endpoint"
    description: str = ""
    line: int = field(default=1, compare=False)

    def path(self, sdk: str, endpoint: str) -> str:
        return PLACEHOLDER.sub(lambda m: sdk if m[1] == "sdk" else endpoint, self.url_template)

    def type_of(self, endpoint: str) -> str:
        return "api-hub" if endpoint in self.hubs else self.endpoint_type

    def pages(self) -> Iterator[Page]:
        for sdk in self.sdks:
            for each in self.endpoints:
                yield Page(self.path(sdk, each), type=self.type_of(each), sdk=sdk, line=self.line)


@dataclass(frozen=True, slots=True)
class DocumentationSet:
    """One entry of a catalogue."""

    name: str
    source_url: str
    total_pages: int | None
    sections: int | None
    formats: tuple[tuple[str, str], ...]
    path: str = ""
    line: int = field(default=1, compare=False)


@dataclass(frozen=True)
class Index:
    name: str
    url: str
    last_updated: str = ""
    total_pages: int | None = None
    sections: tuple[Section, ...] = ()
    pattern: Pattern | None = None
    navigation: str = ""
    """Advice of any shape, as JSON text."""
    sets: tuple[DocumentationSet, ...] = ()
    """A catalogue has these instead of sections."""
    description: str = ""
    line: int = field(default=1, compare=False)

    @cached_property
    def pattern_owner(self) -> Section | None:
        """The pattern names no section, so the one with the longest fitting prefix has it."""
        stem = self.pattern.url_template.partition("{")[0] if self.pattern else None
        fitting = [each for each in self.sections if stem is not None and each.covers(stem)]
        return max(fitting, key=lambda each: len(each.path_prefix), default=None)

    def pages_of(self, section: Section) -> list[Page]:
        expanded = self.pattern.pages() if self.pattern and section is self.pattern_owner else ()
        return [*section.listed, *expanded]

    def pages(self) -> Iterator[tuple[str, Page]]:
        """Every page with its section's name, the pattern expanded."""
        for section in self.sections:
            yield from ((section.name, page) for page in self.pages_of(section))
        if self.pattern and not self.pattern_owner:
            yield from (("", page) for page in self.pattern.pages())

    def url_of(self, path: str) -> str:
        """Paths may or may not repeat the path of the site's own address."""
        base = self.url.rstrip("/")
        try:
            own = urlsplit(base).path
        except ValueError:
            own = ""
        if own and f"{path}/".startswith(f"{own}/"):
            base = base.removesuffix(own)
        return base + quote(path, safe="/%@:+,=~!$&'*;", errors="replace")
