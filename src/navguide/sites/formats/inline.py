"""Users' text inside a line of Markdown."""

import html
import re

LINK = (
    r"\[(?P<title>(?:[^\\\[\]]|\\.|\[[^\[\]\\]*+\])*+)\]"
    r"\((?P<target>(?:[^\\()\s]|\\.|\([^()\s]*+\))*+)\)"
)


def escaped(text: str) -> str:
    text = re.sub(r"[\\\[\]<>*`|{}]|&(?=#|\w+;)|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
    return re.sub(r"[^\S ]|[\x00-\x1f]|\A | \Z", lambda match: f"&#{ord(match[0])};", text)


def escaped_target(text: str) -> str:
    return re.sub(r"[()]", r"\\\g<0>", escaped(text)).replace(" ", "&#32;")


def unescaped(text: str) -> str:
    def plain(match: re.Match[str]) -> str:
        # HTML would read the numbers of control characters as Windows-1252, or drop them.
        return match[1] or (chr(int(match[2])) if match[2] else html.unescape(match[0]))

    return re.sub(r"\\([!-/:-@\[-`{-~])|&#(\d{1,5});|&#?\w{1,30};", plain, text)
