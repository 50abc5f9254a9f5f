"""Reads the tasks that a runner's file declares. Nothing is run."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from navguide.core.paths import name_of, parent_of, resolved
from navguide.core.text import normalized
from navguide.repo.manifests import parse_manifest

Read = Callable[[str], bytes | None]
_MAX_FILES = 50


@dataclass
class Tasks:
    bodies: dict[str, str] = field(default_factory=dict)
    patterns: list[str] = field(default_factory=list)
    """Globs of further names that may be valid, where the file does not spell them out."""

    def has(self, name: str) -> bool:
        return name in self.bodies or any(fnmatchcase(name, each) for each in self.patterns)


def tasks_in(runner: str, path: str, read: Read) -> Tasks | None:
    """With those of the files that it includes. None if the file does not serve this runner."""
    tasks = Tasks()
    pending = [path]
    seen: set[str] = set()
    while pending and len(seen) < _MAX_FILES:
        seen.add(file := pending.pop())
        if (content := read(file)) is None:
            if file == path:
                return None
            tasks.patterns.append("*")
            continue
        try:
            included = _READERS[runner](normalized(content.decode(errors="replace")), file, tasks)
        except (ValueError, AttributeError, TypeError, RecursionError):
            return Tasks(patterns=["*"])
        if included is None:
            return None
        home = parent_of(path if runner == "make" else file)
        pending += {resolved(home, each) or "" for each in included} - seen
    return tasks


def _npm(text: str, path: str, tasks: Tasks) -> list[str]:
    if (manifest := parse_manifest(path, text.encode())) is None:
        raise ValueError(path)
    tasks.bodies |= {name: str(body) for name, body in (manifest.get("scripts") or {}).items()}
    return []


def _recipes(text: str, header: str) -> list[tuple[str, str]]:
    """Each match of a header line, with the rest of that line and the indented lines below."""
    found = re.finditer(rf"(?m)^{header}(?P<body>.*(?:\n[ \t]+.*)*)", text)
    return [(each["names"], " ".join(each["body"].split())) for each in found]


def _make(text: str, path: str, tasks: Tasks) -> list[str]:
    text = re.sub(r"(?m)(?<!\\)#.*", "", text.replace("\\\n", " "))
    if re.search(r"\$[({]eval\s|^\.DEFAULT\s*:", text, re.MULTILINE):
        tasks.patterns.append("*")
    variables = dict(re.findall(r"(?m)^(\w+)\s*:?=\s*([\w ./-]*)$", text))
    for names, body in _recipes(
        text, r" *(?P<names>(?:\$\([^()\n]*\)|[^\s:=])[^:=\n]*)::?(?![:=])"
    ):
        listed = body if names.strip() == ".PHONY" else names
        listed = re.sub(r"\$[({](\w+)[)}]", lambda each: variables.get(each[1], "%"), listed)
        for name in re.sub(r"\$[({].*[)}]", "%", listed).split():
            if "%" in name:
                tasks.patterns.append(name.replace("%", "*"))
            elif names.strip() == ".PHONY":
                tasks.bodies.setdefault(name, "")
            else:
                tasks.bodies[name] = body
    return [
        each for line in re.findall(r"(?m)^ *[-s]?include +(.+)", text) for each in line.split()
    ]


def _just(text: str, path: str, tasks: Tasks) -> list[str]:
    tasks.bodies |= dict(_recipes(text, r"@?(?P<names>[A-Za-z_][\w-]*)(?: [^\n]*?)?:(?!=)"))
    tasks.bodies |= dict(re.findall(r"(?m)^alias +([\w-]+) *:= *(.*)", text))
    for module in re.findall(r"(?m)^mod\??\s+([\w-]+)", text):
        tasks.patterns += [module, f"{module}::*"]
    tasks.patterns += ["*"] * bool(re.search(r"(?m)^set +fallback", text))
    return re.findall(r"""(?m)^import\??\s+["']([^"']+)""", text)


def _taskfile(text: str, path: str, tasks: Tasks) -> list[str]:
    for section, names in (("tasks", "{}"), ("includes", "{}:*")):
        block = re.search(rf"(?m)^{section}:.*\n((?:[ \t#].*\n|\n)*)", f"{text}\n")
        indent = re.search(r"(?m)^( +)[^\s#]", block[1]) if block else None
        entries = re.split(rf"(?m)^{indent[1]}(?=[^\s#])", block[1])[1:] if block and indent else []
        for entry in entries:
            name, body = [*re.split(r":(?:\s|$)", entry, maxsplit=1), ""][:2]
            aliases = re.search(r"aliases:\s*(\[.*\]|(?:\s*- .*)+)", body)
            for each in [
                name.strip("\"'"),
                *re.findall(r"\w[\w:-]*", aliases[1] if aliases else ""),
            ]:
                tasks.bodies[each] = " ".join(body.split())
                tasks.patterns += [names.format(each)] * ("*" in names + each)
    tasks.patterns += ["*"] * bool(re.search(r"flatten:\s*true|^tasks: *\S", text, re.MULTILINE))
    return []


def _table(table: Any, tasks: Tasks) -> None:
    for name, body in table.items():
        aliases = body.get("alias", []) if isinstance(body, dict) else []
        for each in [name, *([aliases] if isinstance(aliases, str) else aliases)]:
            tasks.bodies[each] = str(body)


def _poe(text: str, path: str, tasks: Tasks) -> list[str] | None:
    data = tomllib.loads(text)
    table = data.get("tool", {}).get("poe", None if name_of(path) == "pyproject.toml" else data)
    if table is None:
        return None
    _table(table.get("tasks", {}), tasks)
    tasks.patterns += ["*"] * any(key.startswith(("include", "groups")) for key in table)
    return []


def _mise(text: str, path: str, tasks: Tasks) -> list[str]:
    data = tomllib.loads(text)
    _table(data.get("tasks", {}), tasks)
    tasks.patterns += ["*"] * ("task_config" in data)
    return []


def _tox(text: str, path: str, tasks: Tasks) -> list[str] | None:
    """Tox accepts any combination of the factors that its settings mention."""
    if not re.search(r"(?m)^\[(?:tox|testenv|tool\.tox)", text) and name_of(path) != "tox.toml":
        return None
    tasks.bodies |= dict.fromkeys(re.findall(r"\w[\w.]*", text.replace("env.", " ")), "")
    for name, body in re.findall(
        r"(?m)^\[(?:testenv:|(?:tool\.tox\.)?env\.)(.+)\]\n([^\[]*)", text
    ):
        tasks.bodies[name] = " ".join(body.split())
    tasks.patterns += ["*-*", "py", "py[0-9]*", "pypy*", "[0-9]*", "ALL"]
    return []


def _nox(text: str, path: str, tasks: Tasks) -> list[str]:
    tasks.bodies |= dict(_recipes(text, r"(?:async )?def (?P<names>\w+)"))
    tasks.bodies |= dict.fromkeys(re.findall(r"""name\s*=\s*["']([^"']+)""", text), "")
    tasks.patterns += [f"{name}-*" for name in tasks.bodies]
    tasks.patterns += ["*"] * bool(re.search(r"""session\([^)]*name\s*=\s*[^\s"']""", text))
    return []


_READERS: dict[str, Callable[[str, str, Tasks], list[str] | None]] = {
    "npm": _npm,
    "make": _make,
    "just": _just,
    "task": _taskfile,
    "poe": _poe,
    "mise": _mise,
    "tox": _tox,
    "nox": _nox,
}
FILES = {
    "npm": ("package.json",),
    "make": ("GNUmakefile", "makefile", "Makefile"),
    "just": ("justfile", "Justfile", "JUSTFILE", ".justfile"),
    "task": tuple(
        f"{t}askfile{d}.{e}" for t in "Tt" for d in ("", ".dist") for e in ("yml", "yaml")
    ),
    "poe": ("pyproject.toml", "poe_tasks.toml"),
    "mise": ("mise.toml", ".mise.toml"),
    "tox": ("tox.ini", "setup.cfg", "pyproject.toml", "tox.toml"),
    "nox": ("noxfile.py",),
}
"""By runner, the names of its file."""
