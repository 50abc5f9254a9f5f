"""Keeps the options of `map build` in the settings, so that `validate` agrees with it."""

import json
import os
import re
import tomllib

from navguide.core.changes import Change, current_content
from navguide.core.errors import NavguideError
from navguide.core.text import line_end_of
from navguide.repo.settings import SETTINGS_NAME, VERSION, MapSettings


def saved(directory: str, wanted: MapSettings, present: MapSettings) -> Change:
    """Only the lines of the keys that differ are written."""
    before = current_content(path := os.path.join(directory, SETTINGS_NAME))
    text = before.decode() if before else f"version = {VERSION}\n"
    end = line_end_of(text)
    if not re.search(r"(?m)^\[maps\]", text):
        text += end * (not text.endswith("\n")) + f"{end}[maps]{end}"
    head, table = re.split(r"(?m)^(?=\[maps\])", text, maxsplit=1)
    table, *rest = re.split(r"(?m)(?<=\n)(?=\[\w)", table, maxsplit=1)
    for key in ("depth", "exclude", "fold"):
        if (value := getattr(wanted, key)) != getattr(present, key):
            line = f"{key} = {json.dumps(value, ensure_ascii=False)}"
            old = re.search(rf"(?m)^{key} *= *(?:\[[^\]]*\]|\w+)", table)
            table = (
                table.replace(old[0], line, 1)
                if old
                else f"{table.rstrip()}{end}{line}{end}{end * len(rest)}"
            )
    text = "".join([head, table, *rest])
    try:
        tomllib.loads(text.removeprefix("\ufeff"))
    except ValueError:
        raise NavguideError(f"cannot edit '{path}'; set these options under [maps] there") from None
    return Change(path, before, text.encode(), root=directory)
