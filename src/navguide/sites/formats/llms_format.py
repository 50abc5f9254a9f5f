"""llms.txt, which has names and links, and no types or counts."""

import re
from contextlib import suppress
from urllib.parse import unquote, urljoin, urlsplit

from navguide.sites.formats.inline import LINK, escaped, escaped_target, unescaped
from navguide.sites.formats.shape import Record, record, title_from
from navguide.sites.inference import method_of, type_of
from navguide.sites.model import Index

_ENTRY = re.compile(rf"\s*[-*] +{LINK}(?: *[:—-] *(?P<note>.*))?\s*")


def read(text: str) -> Record:
    site = record(1)
    sections: list[Record] = []
    base = ""
    for at, line in enumerate(text.split("\n"), 1):
        if line.startswith("# "):
            site.setdefault("name", unescaped(line[2:].strip(" ")))
        elif line.startswith("> ") and not sections:
            site["description"] = f"{site.get('description', '')} {unescaped(line[2:])}".strip()
        elif line.startswith("Base URL:"):
            base = line.partition(":")[2].strip().rstrip("/") + "/"
        elif line.startswith("## "):
            sections.append(record(at, name=unescaped(line[3:].strip(" ")), pages=[]))
        elif len(line) < 20_000 and (entry := _ENTRY.fullmatch(line)):
            with suppress(ValueError):
                address = urlsplit(urljoin(base, unescaped(entry["target"])))
                origin = f"{address.scheme}://{address.netloc}" if address.netloc else None
                if origin and site.setdefault("url", origin) != origin:
                    continue  # A page of another site has no path on this one.
                path = "/" + unquote(address.path).removeprefix("./").lstrip("/")
                title, note = unescaped(entry["title"]), unescaped(entry["note"] or "") or None
                kind = type_of(path, title)
                method = method_of(path, title) if kind == "api-endpoint" else None
                sections = sections or [record(at, name="Docs", pages=[])]
                sections[-1]["pages"].append(
                    record(at, path=path, title=title, type=kind, method=method, description=note)
                )
    return record(1, site=site, sections=[each for each in sections if each["pages"]])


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
        lines.append(f"- [{escaped(title)}]({escaped_target(index.url_of(page.path))}){note}")
    lines += ["", "## Documentation sets", ""] if index.sets else []
    lines += [f"- [{escaped(e.name)}]({escaped_target(index.url_of(e.path))})" for e in index.sets]
    return "\n".join(lines) + "\n"
