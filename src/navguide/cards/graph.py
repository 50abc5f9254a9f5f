"""Edges between ids: from relations, from imports, and from graph files that other tools wrote."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from navguide.cards.config import Config, parse_json, read_text
from navguide.cards.deck import Brief, Deck
from navguide.cards.faults import BadGraphInput
from navguide.cards.vocabulary import ID, QUALIFIED_ID, REPOSITORY
from navguide.code.imports import ImportResolver
from navguide.core.diagnostics import Diagnostic, at
from navguide.core.errors import NavguideError
from navguide.repo.repository import Repository
from navguide.repo.snapshot import Snapshot

_IMPORT_CONFIDENCE = 0.85
_IMPORTING = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".go")


class Edge(NamedTuple):
    """Ids of this repository are bare; those of others are `repository/id`."""

    source: str
    kind: str
    target: str
    confidence: float


@dataclass
class Inputs:
    definitions: dict[str, dict[str, Any]] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    faults: list[tuple[str, Diagnostic]] = field(default_factory=list)


class Graph:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.cards: dict[str, Brief] = {each.id: each for each in reversed(deck.briefs) if each.id}
        inputs = read_graph_inputs(deck.snapshot, deck.config)
        self.definitions = inputs.definitions
        self._edges: defaultdict[str, set[Edge]] = defaultdict(set)
        for edge in (*self._imports(), *inputs.edges):
            self._edges[edge.source].add(edge)
            self._edges[edge.target].add(edge)
        self._referrers: defaultdict[str, list[str]] = defaultdict(list)
        for id, brief in self.cards.items():
            for relation in brief.relations.split("\n") if brief.relations else ():
                self._referrers[self.current(relation.partition(">")[2])].append(id)

    def edges_of(self, id: str) -> list[Edge]:
        """An id's edges in both directions, the most certain first."""
        written = (edge for each in (id, *self._referrers[id]) for edge in self._relations(each))
        edges = {e for e in (*self._edges[id], *written) if (e.source == id) != (e.target == id)}
        return sorted(edges, key=lambda e: (-e.confidence, e.kind, e.source, e.target))

    def resolve(self, asked: str) -> str:
        """The one card or imported definition that an id stands for, following redirects."""
        id = asked.removeprefix(f"{self.deck.config['repositoryId']}/")
        registry = self.deck.registry
        ends = registry.ends_of(id)
        found = [end for end in ends if end in self.cards and registry.is_live(end, self.cards)]
        if len(ends) > 1:
            found = ends
        elif id not in registry.records and not found:
            is_bare = "/" not in asked
            found = [k for k in self.definitions if k == id or (is_bare and k.endswith(f"/{id}"))]
        if len(found) > 1:
            raise NavguideError(f"'{asked}' is ambiguous: {', '.join(sorted(found))}")
        if not found:
            is_retired = any(
                registry.records[e].state == "retired" for e in ends if e in registry.records
            )
            raise NavguideError(
                f"'{asked}' is retired" if is_retired else f"no card has the id '{asked}'"
            )
        if sum(each.id == found[0] for each in self.deck.briefs) > 1:
            raise NavguideError(f"'{asked}' is ambiguous: several cards have that id")
        return found[0]

    def current(self, id: str) -> str:
        if id in self.cards:
            return id
        id = id.removeprefix(f"{self.deck.config['repositoryId']}/")
        ends = self.deck.registry.ends_of(id)
        return ends[0] if len(ends) == 1 else id

    def _relations(self, id: str) -> list[Edge]:
        lines = self.cards[id].relations.split("\n") if id in self.cards else []
        parts = (line.partition(">") for line in lines)
        return [Edge(id, kind, self.current(target), 1.0) for kind, _, target in parts if target]

    def _imports(self) -> list[Edge]:
        importers = [each for each in self.cards.values() if each.path.endswith(_IMPORTING)]
        if not importers:
            return []
        ids = defaultdict(list)
        for each in importers:
            ids[each.path].append(each.id)
        modules = {f"{path.rpartition('/')[0]}/go.mod" for path in self.deck.files if "/" in path}
        resolver = ImportResolver(
            [*self.deck.files, "go.mod", *modules], Repository(self.deck.snapshot).read
        )
        return [
            Edge(each.id, "imports", target, _IMPORT_CONFIDENCE)
            for each in importers
            for path in resolver.resolve(each.path, each.imports.split("\n"))
            for target in ids.get(path, ())
        ]


def read_graph_inputs(files: Snapshot, config: Config) -> Inputs:
    inputs = Inputs()
    for path in config["graph"]["indexFiles"]:
        try:
            text = read_text(files, path)
            if text is None:
                raise ValueError("no such file")
            definitions, edges = _read_graph(parse_json(text), config["repositoryId"])
        except (ValueError, NavguideError) as error:
            inputs.faults.append((path, BadGraphInput(at(1), "a valid graph file", str(error))))
        else:
            inputs.definitions |= definitions
            inputs.edges += edges
    return inputs


def _is_path(value: Any) -> bool:
    return bool(value) and not re.search(r"^/|^[A-Za-z]:|\\|(?:^|/)\.\.(?:/|$)", value)


_VALID: dict[str, tuple[Any, Any]] = {
    **dict.fromkeys(
        ["id", "from", "to"], (str, lambda v: ID.fullmatch(v) or QUALIFIED_ID.fullmatch(v))
    ),
    **dict.fromkeys(["symbol", "generator"], (str, str.strip)),
    **dict.fromkeys(["definitions", "references"], (list, lambda _: True)),
    "schemaVersion": (int, lambda value: value == 1),
    "repositoryId": (str, REPOSITORY.fullmatch),
    "path": (str, _is_path),
    "line": (int, lambda value: value >= 1),
    "kind": (str, str.strip),
    "confidence": (int | float, lambda value: 0 <= value <= 1),
}


def _read_graph(graph: Any, home: str) -> tuple[dict[str, dict[str, Any]], list[Edge]]:
    _validate(graph, "schemaVersion repositoryId definitions references", "generator")

    def qualified(id: str) -> str:
        return (id if "/" in id else f"{graph['repositoryId']}/{id}").removeprefix(f"{home}/")

    definitions, edges = {}, []
    for each in graph["definitions"]:
        _validate(each, "id symbol path", "line kind")
        if qualified(each["id"]) in definitions:
            raise ValueError(f"'{each['id']}' defined twice")
        definitions[qualified(each["id"])] = each
    for each in graph["references"]:
        _validate(each, "from to kind", "path line confidence")
        if not re.fullmatch("[a-z][a-z0-9-]*", each["kind"]):
            raise ValueError(f"the kind '{each['kind']}'")
        ends = (qualified(each["from"]), each["kind"], qualified(each["to"]))
        edges.append(Edge(*ends, each.get("confidence", 0.8)))
    return definitions, edges


def _validate(value: Any, required: str, optional: str) -> None:
    if not isinstance(value, dict):
        raise ValueError("something that is no object")
    for key in sorted(set(required.split()) - value.keys()):
        raise ValueError(f"no '{key}'")
    for key, item in value.items():
        if key not in (*required.split(), *optional.split()):
            raise ValueError(f"the key '{key}'")
        kind, is_valid = _VALID[key]
        if isinstance(item, bool) or not (isinstance(item, kind) and is_valid(item)):
            raise ValueError(f"{str(item)[:80]!r} under '{key}'")
