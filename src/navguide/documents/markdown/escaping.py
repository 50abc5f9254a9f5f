"""Users' text inside Markdown."""

import re


def code_span(text: str) -> str:
    """Inline code that no backtick in the text can end."""
    bar = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    gap = " " if "`" in text else ""
    return f"{bar}{gap}{text}{gap}{bar}"
