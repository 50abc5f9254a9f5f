"""reStructuredText as a format of document."""

from navguide.documents.base import Format
from navguide.documents.fragments import Contents


class RstFormat(Format):
    """It imports docutils on first use, because many runs only ask which files it reads."""

    def reads(self, path: str) -> bool:
        return path.lower().endswith(".rst")

    def read(self, path: str, text: str) -> Contents:
        from navguide.documents.rst.reader import read_contents

        return read_contents(path, text)
