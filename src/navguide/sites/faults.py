"""What can be wrong with a site's index."""

from dataclasses import dataclass

from navguide.core.diagnostics import Diagnostic, Severity, Span


@dataclass(frozen=True, slots=True)
class SiteFault(Diagnostic):
    expected: str
    found: str

    @property
    def message(self) -> str:
        return f"expected {self.expected}, found {self.found}"


class SiteWarning(SiteFault):
    @property
    def severity(self) -> Severity:
        return "warning"


def at(line: int) -> Span:
    return Span(line, 1, 1)


class BadSiteIndex(SiteFault):
    """A site's index cannot be read, or breaks the schema."""

    code = "bad-site-index"


class BadPageType(SiteFault):
    """A page's type is none of the twelve."""

    code = "bad-page-type"


class MissingMethod(SiteFault):
    """A page of the type `api-endpoint` has no HTTP method."""

    code = "missing-method"


class WrongCount(SiteFault):
    """A stated number of pages or sections differs from what is listed."""

    code = "wrong-count"


class DuplicatePage(SiteFault):
    """A path is listed twice, or is both listed and covered by the pattern."""

    code = "duplicate-page"


class BadPattern(SiteFault):
    """The SDK pattern belongs to no section, or names a hub that is none of its endpoints."""

    code = "bad-pattern"


class FormatsDisagree(SiteFault):
    """Two formats of one index list different pages, types or sections."""

    code = "formats-disagree"


class DanglingHint(SiteWarning):
    """A warning: a navigation hint names a section or path that the index lacks."""

    code = "dangling-hint"


class Irregularity(SiteWarning):
    """A warning: a page outside its section's prefix, a doubled base path or an odd placeholder."""

    code = "site-irregularity"


class ConversionLoss(SiteWarning):
    """A warning from `site convert`: the target format cannot hold something."""

    code = "conversion-loss"
