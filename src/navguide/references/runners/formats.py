"""Parses the data formats of task files. Each parser raises ValueError for a malformed text."""

import json
from typing import Any

Table = dict[str, Any]
_MAX_YAML_DEPTH = 100
_MAX_YAML_GROWTH = 1_000_000
"""How many characters the aliases of a YAML file may add to it."""


def parse_json(text: str) -> Table:
    return _top_table(json.loads(text))


def parse_toml(text: str) -> Table:
    import tomllib

    return tomllib.loads(text)


def parse_yaml(text: str) -> Table:
    """Every scalar stays a string, so a task may be named `on` or `3.10`."""
    import yaml

    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        _check_yaml_size(text, loader)
        return _top_table(yaml.load(text, loader) or {})
    except yaml.MarkedYAMLError as error:
        line = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ValueError(f"{error.problem}{line}") from None
    except yaml.YAMLError as error:
        raise ValueError(str(error)) from None


def _check_yaml_size(text: str, loader: Any) -> None:
    """The C loader crashes on deep nesting, and nested aliases grow exponentially."""
    import yaml

    size = growth = 0
    anchor_sizes: dict[str | None, int] = {}
    open_collections: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, loader):
        size += 1
        if isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, size))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, size_at_start = open_collections.pop()
            anchor_sizes[anchor] = size - size_at_start
        elif isinstance(event, yaml.ScalarEvent):
            anchor_sizes[event.anchor] = len(event.value)
            size += len(event.value)
        elif isinstance(event, yaml.AliasEvent):
            size += anchor_sizes.get(event.anchor, 0)
            growth += anchor_sizes.get(event.anchor, 0)
        if len(open_collections) > _MAX_YAML_DEPTH:
            raise ValueError(f"the file is nested over {_MAX_YAML_DEPTH} levels deep")
        if growth > _MAX_YAML_GROWTH:
            raise ValueError(f"the file's aliases add over {_MAX_YAML_GROWTH:,} characters")


def _top_table(value: object) -> Table:
    if not isinstance(value, dict):
        raise ValueError("expected keys and values at the top level")
    return value


def table(value: object, *keys: str) -> Table:
    """The table under the keys, with YAML's `<<` merged in. Empty if there is no such table."""
    if not isinstance(value, dict):
        return {}
    merged: Table = {}
    for inherited in reversed(items(value.get("<<"))):
        merged |= table(inherited)
    merged |= {key: item for key, item in value.items() if key != "<<"}
    return table(merged.get(keys[0]), *keys[1:]) if keys else merged


def required_table(parent: Table, key: str) -> Table:
    """Like `table`, but a value of another type is an error."""
    if parent.get(key) and not isinstance(parent[key], dict):
        raise ValueError(f"expected keys and values under `{key}`")
    return table(parent.get(key))


def items(value: object) -> list[Any]:
    """The items of a setting that may be one value or a list of values."""
    return value if isinstance(value, list) else [value] if value else []


def strings(value: object) -> list[str]:
    return [item for item in items(value) if isinstance(item, str)]


def body_of(definition: object, *, without: str = "") -> str:
    """A task's definition as text in which the order of keys does not matter."""
    if isinstance(definition, dict):
        definition = {key: value for key, value in definition.items() if key != without}
    if isinstance(definition, str) or not definition:
        return str(definition or "")
    return json.dumps(definition, sort_keys=True, default=str)
