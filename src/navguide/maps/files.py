"""A map file as it is on disk: which part is generated, and whether a person has edited that."""

import re
from dataclasses import dataclass

from navguide.core.changes import has_conflict_markers
from navguide.core.disk import MAX_FILE_BYTES
from navguide.core.errors import NavguideError, reason
from navguide.core.text import normalized
from navguide.maps.layout import NOTES_MARKER, PROTOCOL, VERSION, essence, has_fingerprint
from navguide.repo.snapshot import Snapshot

HEADER = re.compile(
    r"<!-- navguide (?:index|map) (?P<version>\d+)(?:, of index (?P<index>\w+))?"
    r"(?P<stamp>, checksum (?P<checksum>\w+))? -->"
)
_NOTES = (
    re.compile(rb"(?m)^" + re.escape(NOTES_MARKER.encode()) + rb"[ \t]*\r?(?:\n|\Z)"),
    re.compile(rb"(?m)^## Notes[ \t]*\r?(?:\n|\Z)"),
)
_GENERATED_LINE = re.compile(
    r"|<!-- navguide .*|# (?:Index|Map) of .*|Role: .*|\[(?:Parent|Map|Index)\]\(.*|</?agentic-.*"
    r"|## (?:Directories|Files|Imports|Imported by|Tests|Cards|Notes)"
    r"| *- (?:\[?`.*|and \d+ more|Left out: .*)"
)


@dataclass(frozen=True, slots=True)
class MapFile:
    data: bytes
    generated: str
    """Up to the notes, normalized, and without its checksum."""
    notes: bytes
    is_ours: bool
    checksum: str | None
    index_checksum: str | None

    def says(self, wanted: str) -> bool:
        """Whether it is that text, as it was written or as a formatter left it."""
        if self.generated == wanted:
            return True
        return bool(HEADER.match(self.generated)) and essence(self.generated) == essence(wanted)

    def is_edited(self, checksum: str | None, wanted: str) -> bool:
        """Whether writing `wanted` would lose a person's text.

        Without a checksum, as in the first maps, only a line of a foreign shape shows that.
        """
        lost = set(HEADER.sub("", self.generated).split("\n")) - set(wanted.split("\n"))
        if not lost or self.says(wanted) or has_conflict_markers(self.generated):
            return False
        if checksum:
            return not has_fingerprint(self.generated, checksum)
        is_index = self.generated.startswith("<!-- navguide index")
        lines = self.generated.replace(PROTOCOL, "").split("\n")
        return not all(_GENERATED_LINE.fullmatch(e) or (is_index and e[:2] == "- ") for e in lines)


def _content(snapshot: Snapshot, path: str) -> bytes:
    try:
        data = snapshot.read(path)
    except OSError as error:
        raise NavguideError(f"cannot read '{path}': {reason(error)}") from None
    if len(data) > MAX_FILE_BYTES:
        raise NavguideError(f"cannot read '{path}': it is larger than {MAX_FILE_BYTES >> 20} MiB")
    return data


def read_map_file(snapshot: Snapshot, path: str) -> MapFile | None:
    kind = snapshot.kind(path)
    if kind is None:
        return None
    data = _content(snapshot, path) if kind == "file" else b""
    marker = _NOTES[0].search(data)
    split = marker or _NOTES[1].search(data)
    end = split.end() if split else len(data)
    text = normalized(data[:end].decode(errors="replace"))
    if not (header := HEADER.search(text)):
        is_ours = bool(marker) or (kind == "file" and not data.strip())
        return MapFile(data, text, data[end:] if is_ours else b"", is_ours, None, None)
    is_ours = header["version"] == str(VERSION)
    generated = text.replace(header["stamp"] or "", "", 1)
    notes = data[end:] if is_ours else b""
    return MapFile(data, generated, notes, is_ours, header["checksum"], header["index"])
