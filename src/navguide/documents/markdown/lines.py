"""What our rules for markdown-it ask about one line."""

from markdown_it.rules_block import StateBlock

ENDS_ANY_BLOCK = ["paragraph", "reference", "blockquote", "list"]
"""For a rule's `alt` option: the blocks that the rule may interrupt without an empty line."""


def text_start(state: StateBlock, line: int) -> int:
    """The offset of a line's text, after its indentation and the marks of its containers."""
    return state.bMarks[line] + state.tShift[line]


def text_of(state: StateBlock, line: int) -> str:
    return state.src[text_start(state, line) : state.eMarks[line]]
