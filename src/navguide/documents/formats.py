"""Every format of document. One that is added here reaches every front end."""

from navguide.checks.model import Document
from navguide.documents.base import Format
from navguide.documents.fragments import Page
from navguide.documents.markdown.format import MarkdownFormat, PlainTextFormat

FORMATS: list[Format] = [MarkdownFormat(), PlainTextFormat()]


def format_of(path: str) -> Format | None:
    return next((each for each in FORMATS if each.reads(path)), None)


def page_of(document: Document) -> Page:
    """The document's fragments, read once. Raises InputRejected past a limit."""
    return document.derived(_read)


def _read(document: Document) -> Page:
    return (format_of(document.path) or MarkdownFormat()).read(document.path, document.text)
