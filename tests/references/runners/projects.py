"""Asks the runners about projects that are given as a dictionary of files."""

from navguide import MemorySnapshot
from navguide.references.runners import RUNNERS, invocations
from navguide.references.syntax import commands
from navguide.repo.repository import Repository


def named_by(command):
    [words] = commands(command)
    return list(invocations(words))


def encoded(files):
    return {
        path: text if isinstance(text, bytes) else text.encode() for path, text in files.items()
    }


def tasks_of(program, files, can_list=True):
    """The tasks of the first file."""

    def list_directory(directory):
        prefix = f"{directory}/" if directory else ""
        return {path[len(prefix) :].split("/")[0] for path in files if path.startswith(prefix)}

    lister = list_directory if can_list else None
    return RUNNERS[program].tasks(next(iter(files)), encoded(files).get, lister)


def repository_of(files):
    return Repository(MemorySnapshot(contents=encoded(files)), name="kite")
