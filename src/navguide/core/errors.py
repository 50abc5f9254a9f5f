"""Failures that stop an operation. Faults in what people wrote are diagnostics instead."""


class NavguideError(Exception):
    """An operation cannot go on. The message is one line that names the cause."""


class UsageError(NavguideError):
    """An argument, variable or setting makes no sense."""


def reason(error: OSError) -> str:
    """The system's words for a failure, fit for the middle of a sentence."""
    words = error.strerror or str(error)
    return words[:1].lower() + words[1:]
