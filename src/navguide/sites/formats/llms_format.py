"""llms.txt, which has names and links, and no types or counts."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import SplitResult, unquote, urljoin, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from navguide.sites.formats.inline import escaped, escaped_target
from navguide.sites.formats.shape import Record, record, title_from
from navguide.sites.inference import method_of, type_of
from navguide.sites.model import Index

_NO_DOCUMENTATION_HOST = re.compile(
    r"(?:^|\.)(?:(?:github|gitlab|npmjs|discord|twitter|x|youtube|linkedin|reddit|slack)\.com"
    r"|pypi\.org|crates\.io|discord\.gg)$"
)


class _Link(NamedTuple):
    line: int
    section: Record
    title: str
    address: SplitResult
    note: str


def read(text: str, url: str = "") -> Record:
    """Relative links start at the `Base URL:` line if there is one, else at `url`."""
    if stated := re.search(r"(?m)^Base URL: *(https?://[^\s\[]+)", text):
        url = stated[1].rstrip("/") + "/"
    site = record(1)
    sections = [record(1, name="Docs", pages=[])]
    links = []
    for container, line, parts in _paragraphs(text):
        if container == "h1":
            site.setdefault("name", _plain(parts))
        elif container == "h2":
            sections.append(record(line, name=_plain(parts), pages=[]))
        elif container == "blockquote" and len(sections) == 1:
            site["description"] = f"{site.get('description', '')} {_plain(parts)}".strip()
        elif container == "li" and (link := _link(parts, line, sections[-1], url)):
            links.append(link)
    host = _own_host(links, site.get("name", ""))
    elsewhere = []
    for link in links:
        if link.address.netloc and link.address.netloc == host:
            site.setdefault("url", f"{link.address.scheme or 'https'}://{host}")
        if link.address.netloc in ("", host):
            link.section["pages"].append(_page(link))
        else:
            elsewhere.append((link.line, link.address.geturl()))
    kept = [each for each in sections if each["pages"]]
    return record(1, site=site, sections=kept, other_sites=elsewhere)


def _paragraphs(text: str) -> Iterator[tuple[str, int, list[Token]]]:
    """Each heading and paragraph: its own tag or that of what holds it, its line and its parts."""
    parser = MarkdownIt()
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    tokens = parser.parse(text)
    in_quote = 0
    for at, token in enumerate(tokens):
        in_quote += token.nesting * (token.tag == "blockquote")
        if token.type == "inline" and token.map:
            is_item = tokens[at - 2].type == "list_item_open"
            container = "li" if is_item else "blockquote" if in_quote else tokens[at - 1].tag
            yield container, token.map[0] + 1, token.children or []


def _link(parts: list[Token], line: int, section: Record, url: str) -> _Link | None:
    kinds = [part.type for part in parts]
    if "link_open" not in kinds:
        return None
    start, end = kinds.index("link_open"), kinds.index("link_close")
    note = re.sub(r"^ *[:—–-]? *", "", _plain(parts[end:])) or str(
        parts[start].attrs.get("title", "")
    )
    with suppress(ValueError):
        address = urlsplit(urljoin(url, str(parts[start].attrs["href"])))
        if address.scheme in ("", "http", "https") and (address.netloc or address.path):
            return _Link(line, section, _plain(parts[start:end]), address, note)
    return None


def _plain(parts: list[Token]) -> str:
    return "".join(" " if part.type.endswith("break") else part.content for part in parts)


def _own_host(links: list[_Link], name: str) -> str:
    """The host with most of the links. Empty if the site's own are all relative."""
    counts = Counter(link.address.netloc for link in links)
    words = re.findall(r"[a-z0-9]{3,}", name.lower())

    def score(host: str) -> tuple[bool, int, bool]:
        is_named = any(word in host for word in words)
        count = counts[host] + (counts[""] if is_named else 0)
        return not _NO_DOCUMENTATION_HOST.search(host), count, is_named or not host

    return max(counts, key=score, default="")


def _page(link: _Link) -> Record:
    _, _, written, query, fragment = link.address
    path = unquote(urljoin("/", written)).replace("?", "%3F").replace("#", "%23")
    kind = type_of(path, link.title)
    method = method_of(path, link.title) if kind == "api-endpoint" else None
    details = {"type": kind, "method": method, "description": link.note or None}
    page = record(link.line, path=path, title=link.title, **details)
    page.suffix = f"?{query}" * bool(query) + f"#{fragment}" * bool(fragment)
    return page


def write(index: Index) -> str:
    lines = [f"# {escaped(index.name)}"]
    lines += ["", f"> {escaped(index.description)}"] if index.description else []
    current = None
    for section, page in index.pages():
        if section != current:
            current = section
            lines += ["", f"## {escaped(section or 'SDKs')}", ""]
        title = page.title or title_from(page.path) + f" ({page.sdk})" * bool(page.sdk)
        note = f": {escaped(page.description)}" if page.description else ""
        lines.append(
            f"- [{escaped(title)}]({escaped_target(index.url_of(page.path) + page.suffix)}){note}"
        )
    lines += ["", "## Documentation sets", ""] if index.sets else []
    lines += [f"- [{escaped(e.name)}]({escaped_target(index.url_of(e.path))})" for e in index.sets]
    return "\n".join(lines) + "\n"
