"""Finds the paths and the task in the words of a shell command."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from navguide.references.syntax import Word


class Invocation(NamedTuple):
    runner: str
    task: Word
    is_surely_a_task: bool = True
    """False where the word may as well name a program."""
    directory: str | None = None
    package: str | None = None


class _Options(NamedTuple):
    """A runner's options that take a value."""

    directory: str = ""
    package: str = ""
    other: str = ""
    elsewhere: str = ""
    """With one of these, the tasks come from a file that we do not read."""
    any_package: str = ""


_OPTIONS = {
    "npm": _Options("--prefix -C", "-w --workspace", "", "-g --if-present", "--workspaces -ws"),
    "pnpm": _Options("-C --dir", "-F --filter", "", "-g --if-present", "-r --recursive -w"),
    "yarn": _Options("--cwd", "workspace", "", "workspaces global", "-T"),
    "bun": _Options("--cwd", "-F --filter"),
    "make": _Options("-C --directory", "", "-o -W -I", "-f --file --makefile"),
    "just": _Options("-d", "", "--shell", "-f --justfile -g --set --show -s"),
    "task": _Options("-d --dir", "", "-o", "-t --taskfile -g"),
    "poe": _Options("-C"),
    "mise": _Options("-C --cd", "", "-j"),
    "tox": _Options(elsewhere="-c --conf"),
    "nox": _Options(elsewhere="-f --noxfile"),
}
_RUN = {"run", "run-script", "rum", "urn"}
# These shadow a script of the same name, unless `run` comes first.
_PACKAGE_COMMANDS = """
add audit bin build cache config create dedupe deploy dlx doctor env exec fetch help i import info
init install licenses link list login ls node outdated pack patch plugin prune publish rebuild
remove rm root set setup store test uninstall unlink up update upgrade version why x
"""
_BUILT_IN = {"bun": set(_PACKAGE_COMMANDS.split())}
_BUILT_IN["pnpm"] = _BUILT_IN["bun"] - {"build", "test"}
_BUILT_IN["yarn"] = _BUILT_IN["pnpm"] - {"deploy", "setup"}
_SELECTORS = {"tox": ("-e",), "nox": ("-s", "-e", "--session", "--sessions")}
_WRAPPER = re.compile(
    r"(?:(?:\w+=\S*|sudo|time|env|corepack|uvx|(?:uv|poetry|pdm|pipx) run|python3? -m) )*"
)
_TASK_NAME = re.compile(r"[A-Za-z_][\w:./-]*(?<![:.])")
_MAKES_FILES = {"mkdir", "touch", "tee", "rm", "rmdir", "echo", "curl", "wget", "ssh", "scp"}
_OUTPUT_OPTION = re.compile(r"-o|--?(?:out|dest|target|log|report|save)[\w-]*")


def without_wrappers(words: list[Word]) -> list[Word]:
    """Less variables and programs such as `sudo`, which only start the real command."""
    found = _WRAPPER.match("".join(f"{each.text.replace(' ', '_')} " for each in words))
    return words[found[0].count(" ") if found else 0 :]


def invocations(words: list[Word]) -> Iterator[Invocation]:
    program = words[0].text if words else ""
    if (options := _OPTIONS.get(program)) is None:
        return
    directory = package = None
    plain: list[Word] = []
    rest = iter(words[1:])
    for word in rest:
        option, has_value, value = word.text.partition("=")
        if option in options.elsewhere.split():
            return
        if option == "--":
            break
        if option in f"{options.directory} {options.package} {options.other}".split():
            value = value if has_value else next(rest, word).text
            directory = value if option in options.directory.split() else directory
            package = value.strip("\"'") if option in options.package.split() else package
        elif option in options.any_package.split():
            package = "*"
        elif option in _SELECTORS.get(program, ()):
            plain += _listed(next(rest, word))
        elif not (has_value or option.startswith("-") or program in _SELECTORS):
            plain.append(word)
    for task, is_sure in _tasks(program, plain):
        if _TASK_NAME.fullmatch(task.text):
            runner = "npm" if program in _BUILT_IN else program
            yield Invocation(runner, task, is_sure, directory, package)


def _tasks(program: str, words: list[Word]) -> list[tuple[Word, bool]]:
    if program in ("make", *_SELECTORS):
        return [(word, index == 0) for index, word in enumerate(words)]
    if program in ("just", "task", "poe") or not words:
        return [(word, True) for word in words[:1]]
    first = words[0].text
    if first in _RUN or (program, first) == ("mise", "r"):
        is_sure = program not in ("yarn", "bun")
        return [(word, is_sure or ":" in word.text) for word in words[1:2]]
    if program in _BUILT_IN:
        return [] if first in _BUILT_IN[program] else [(words[0], ":" in first)]
    return [(words[0], False)] if program == "npm" and first in ("test", "start") else []


def _listed(word: Word) -> list[Word]:
    return [Word(each[0], word.start + each.start()) for each in re.finditer("[^,]+", word.text)]


def inputs(words: list[Word]) -> Iterator[Word]:
    """The words that may name something that must already exist."""
    program = words[0].text if words else ""
    if program in _MAKES_FILES:
        return
    if program in ("cp", "mv", "ln", "rsync"):
        words = words[:-1]
    previous = ""
    for word in words:
        option, has_value, value = word.text.partition("=")
        if not _OUTPUT_OPTION.fullmatch(option if has_value else previous):
            yield Word(value, word.start + len(option) + 1) if has_value else word
        previous = word.text
