"""Every format of document. One that is added here reaches every front end."""

from functools import lru_cache

from navguide.checks.model import Document
from navguide.documents.base import Format
from navguide.documents.fragments import Contents
from navguide.documents.markdown.format import MarkdownFormat, MdxFormat, PlainTextFormat
from navguide.documents.rst.format import RstFormat

FORMATS: list[Format] = [MdxFormat(), MarkdownFormat(), RstFormat(), PlainTextFormat()]


@lru_cache(maxsize=1 << 16)
def format_of(path: str) -> Format | None:
    return next((each for each in FORMATS if each.reads(path)), None)


def contents_of(document: Document) -> Contents:
    """The document's fragments, read once. Raises InputRejected past a limit."""
    return document.derived(_read)


def _read(document: Document) -> Contents:
    return (format_of(document.path) or MarkdownFormat()).read(document.path, document.text)
