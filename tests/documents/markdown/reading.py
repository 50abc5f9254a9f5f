"""Shows what the reader makes of a text."""

from navguide.documents.formats import format_of


def fragments(text, role, path="a.md"):
    return [each for each in format_of(path).read(path, text).fragments if each.role == role]


def texts(text, role, path="a.md"):
    return [fragment.text for fragment in fragments(text, role, path)]


def written(text, span):
    """The part of the text that a span covers."""
    return text.split("\n")[span.line - 1][span.column - 1 : span.end_column - 1]


def anchors(text, path="a.md"):
    return format_of(path).anchors(text)
