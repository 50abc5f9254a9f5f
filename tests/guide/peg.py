"""Reads a document by `guide.peg` and the three passes in its comments, without our parser."""

import re

from parsimonious import Grammar, ParseError

import navguide


def nodes(node, *names):
    """The outermost nodes of those rules, in order."""
    if node.expr_name in names:
        return [node]
    return [found for child in node.children for found in nodes(child, *names)]


class Peg:
    def __init__(self, text=None):
        self.grammar = Grammar(text or navguide.grammar_text("guide.peg"))

    def match(self, rule, text):
        try:
            return self.grammar[rule].parse(text)
        except ParseError:
            return None

    def read(self, text):
        """None if invalid, "ignored", or a (depth, paths, comment) per item."""
        document = self.match("document", self._without_examples(text))
        if document is None:
            return None
        if nodes(document, "ignored_block"):
            return "ignored"
        return nested(
            (
                item.children[0].text,
                self._paths(item),
                "".join(e.text[1:] for e in nodes(item, "comment")),
            )
            for item in nodes(document, "item")
        )

    def _paths(self, item):
        if nodes(item, "placeholder"):
            return []
        expansions = [""]
        for part in nodes(item, "choice_list", *SPELLING):
            listed = part.expr_name == "choice_list"
            endings = [spelled(each) for each in (nodes(part, "option") if listed else [part])]
            expansions = [start + ending for start in expansions for ending in endings]
        return self.checked(expansions)

    def checked(self, expansions):
        """The expansion pass."""
        if all(self.match("expansion", each) for each in expansions):
            return [re.sub(r"\\(.)", r"\1", each) for each in expansions]
        return None

    def _without_examples(self, text):
        lines = re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))
        opened, fenced, markers = None, set(), set()
        for index, line in enumerate(lines):
            if self.match("marker_line", line):
                markers.add(index)
            if opened:
                fenced.add(index)
            if self.match("fence", line):
                lead, bar, rest = re.match(r"([^`~]*)(`+|~+)(.*)", line).groups()
                if not opened:
                    opened = (lead, bar)
                elif not (lead + rest).strip(" \t\xa0") and bar.startswith(opened[1]):
                    opened = opened if len(lead) >= len(opened[0]) + 4 else None
        examples = markers & fenced if markers - fenced else ()
        return "\ufeff" + "\n".join("prose" if i in examples else x for i, x in enumerate(lines))


def nested(lines):
    """The nesting pass, over each line's indent, paths and comment."""
    items, levels = [], []
    for indent, paths, comment in lines:
        if paths is None:
            return None
        if not levels:
            levels.append(indent)
        elif indent != levels[-1] and indent.startswith(levels[-1]):
            if not (items[-1][1] and all(path.endswith("/") for path in items[-1][1])):
                return None
            levels.append(indent)
        elif indent in levels:
            del levels[levels.index(indent) + 1 :]
        else:
            return None
        items.append((len(levels) - 1, paths, comment.strip(" \t\xa0") or None))
    return items


def literal(text):
    return "".join("\\" + character for character in text)


SPELLING = {
    **dict.fromkeys(["character", "comma", "left", "right", "option_text", "directory_slash"], str),
    **dict.fromkeys(["escape", "quoted_escape", "option_escape"], str),
    **dict.fromkeys(["quoted_text", "backticked_text"], literal),
}


def spelled(node):
    return "".join(SPELLING[part.expr_name](part.text) for part in nodes(node, *SPELLING))
