"""Faults that any of our formats can have."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from navguide.core.diagnostics import Diagnostic, PathDiagnostic, Severity
from navguide.core.errors import NavguideError, reason


@dataclass(frozen=True, slots=True)
class NotUtf8(Diagnostic):
    """The file is binary, or was saved in an encoding other than UTF-8."""

    code = "not-utf8"
    byte: int

    @property
    def message(self) -> str:
        return f"expected UTF-8 text, found the byte 0x{self.byte:02X}"


@dataclass(frozen=True, slots=True)
class LimitExceeded(Diagnostic):
    """The input is past one of the documented limits, and is not read any further."""

    code = "limit-exceeded"
    limit: int
    unit: str

    @property
    def message(self) -> str:
        return f"expected at most {self.limit:,} {self.unit}, found more"


@dataclass(frozen=True, slots=True)
class Unreadable(PathDiagnostic):
    """A file that must be read, or a directory that must be listed, cannot be."""

    code = "unreadable"
    reason: str

    @property
    def message(self) -> str:
        return f"cannot read '{self.path}': {self.reason}"


@dataclass(frozen=True, slots=True)
class SkippedPath(PathDiagnostic):
    """A warning: the path, or what it holds, was left out of the result."""

    code = "skipped-path"
    reason: str

    @property
    def severity(self) -> Severity:
        return "warning"

    @property
    def message(self) -> str:
        return f"skipped '{self.path}': {self.reason}"


@dataclass(frozen=True, slots=True)
class UnknownFormat(Diagnostic):
    code = "unknown-format"

    @property
    def message(self) -> str:
        return "lint has no reader for this kind of file, so it was not checked"


NOT_UTF8_NAME = "its name is not UTF-8"


def unreadable_file(path: str, error: OSError | UnicodeError) -> SkippedPath:
    why = f"cannot read it: {reason(error)}" if isinstance(error, OSError) else NOT_UTF8_NAME
    return SkippedPath(None, path, why)


Warn = Callable[[Iterable[SkippedPath]], None]
"""How an operation whose result is no report tells its front end what it could not see."""


@dataclass(frozen=True, slots=True)
class CannotRun(Diagnostic):
    """The command could not do its work: a root that is no directory, say, or a full disk."""

    code = "cannot-run"
    cause: str

    @property
    def message(self) -> str:
        return self.cause


class InputRejected(NavguideError):
    """Carries the one diagnostic that ends the reading of an input."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic
