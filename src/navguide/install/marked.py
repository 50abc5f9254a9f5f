"""One marked block of ours inside somebody's file. Taking it out restores every byte."""

from collections.abc import Container

from navguide.core.text import line_end_of, lines_with_ends, normalized
from navguide.markdown.fences import fenced_lines


def with_markdown_block(text: str, name: str, body: str | None) -> str:
    """The document with that block set, at the end if it is new. None removes it."""
    markers = _markers(name)
    end = line_end_of(text)
    block = f"{markers[0]}\n{body}\n{markers[1]}".replace("\n", end)
    found = split_around(text, markers, fenced_lines(normalized(text)))
    if found is None:
        if body is None:
            return text
        if len(lines_with_ends(text)) + 1 in fenced_lines(normalized(text) + "\n\n"):
            raise ValueError("a code fence is still open at its end")
        if not text:
            return block + end
        return f"{text}{end}{block}{end}" if text.endswith(end) else f"{text}{end}{end}{block}"
    before, after = found
    if body is not None:
        return before + block + after
    if not after:
        return before.removesuffix(end * 2)
    kept = before.removesuffix(end) if before.endswith(end * 2) and after == end else before
    return kept + after.removeprefix(end)


def markdown_block_lines(text: str, name: str) -> list[str]:
    return lines_between(text, _markers(name), fenced_lines(normalized(text)))


def lines_between(text: str, markers: tuple[str, str], examples: Container[int] = ()) -> list[str]:
    """The block's lines that are not blank, without their indentation."""
    before, after = split_around(text, markers, examples) or (text, "")
    lines = lines_with_ends(text[len(before) : len(text) - len(after)])[1:-1]
    return list(filter(None, map(str.strip, lines)))


def _markers(name: str) -> tuple[str, str]:
    return f"<!-- navguide {name}: start -->", f"<!-- navguide {name}: end -->"


def split_around(
    text: str, markers: tuple[str, str], examples: Container[int] = ()
) -> tuple[str, str] | None:
    """The text before the first marker's line, and from the end of the second's."""
    lines = lines_with_ends(text)
    found = [(i, line.strip()) for i, line in enumerate(lines) if i not in examples]
    found = [(index, line) for index, line in found if line in markers]
    if not found:
        return None
    if tuple(line for _, line in found) != markers:
        raise ValueError(f"expected one '{markers[0]}' followed by one '{markers[1]}'")
    (first, _), (last, _) = found
    line_end = lines[last][len(lines[last].rstrip("\r\n")) :]
    return "".join(lines[:first]), line_end + "".join(lines[last + 1 :])
