"""A toy format of document: each line of a `.memo` is prose, or a link if it starts with `> `."""

from navguide.documents.base import Format
from navguide.documents.fragments import Contents, Context, SourceLine, fragment_of


class MemoFormat(Format):
    def reads(self, path):
        return path.endswith(".memo")

    def read(self, path, text):
        fragments = []
        for number, line in enumerate(text.splitlines(), 1):
            role, start = ("link", 2) if line.startswith("> ") else ("prose", 0)
            fragments.append(
                fragment_of(role, [SourceLine(number, start, line[start:])], Context())
            )
        return Contents(fragments)
