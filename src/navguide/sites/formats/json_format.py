"""The canonical form."""

import json
import json.scanner
import re
from bisect import bisect_right
from typing import Any

from navguide.core.diagnostics import at
from navguide.core.faults import InputRejected
from navguide.sites.faults import BadSiteIndex
from navguide.sites.formats.shape import Record, to_shape
from navguide.sites.model import Index


def read(text: str) -> Record:
    starts = [0, *(match.end() for match in re.finditer("\n", text))]
    decoder: Any = json.JSONDecoder(object_pairs_hook=Record)
    parse_object = decoder.parse_object

    def located(position: tuple[str, int], *rest: Any) -> tuple[Record, int]:
        found, end = parse_object(position, *rest)
        found.line = bisect_right(starts, position[1] - 1)
        return found, end

    # The scanner written in C would not say where an object starts.
    decoder.parse_object = located
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        top: Record = decoder.decode(text)
    except json.JSONDecodeError as error:
        raise InputRejected(
            BadSiteIndex(at(error.lineno), "JSON", f"an error: {error.msg}")
        ) from None
    except (RecursionError, ValueError):
        raise InputRejected(
            BadSiteIndex(None, "JSON", "too deep a nesting or too long a number")
        ) from None
    return top


def write(index: Index) -> str:
    return json.dumps(to_shape(index), indent=2, ensure_ascii=False) + "\n"
