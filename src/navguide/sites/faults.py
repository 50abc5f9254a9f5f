"""What can be wrong with a site's index."""

from navguide.core.diagnostics import Mismatch, Severity


class SiteWarning(Mismatch):
    @property
    def severity(self) -> Severity:
        return "warning"


class BadSiteIndex(Mismatch):
    """A site's index cannot be read, or breaks the schema."""

    code = "bad-site-index"


class BadPageType(Mismatch):
    """A page's type is none of the twelve."""

    code = "bad-page-type"


class MissingMethod(Mismatch):
    """A page of the type `api-endpoint` has no HTTP method."""

    code = "missing-method"


class WrongCount(Mismatch):
    """A stated number of pages or sections differs from what is listed."""

    code = "wrong-count"


class DuplicatePage(Mismatch):
    """A path is listed twice, or is both listed and covered by the pattern."""

    code = "duplicate-page"


class BadPattern(Mismatch):
    """The SDK pattern belongs to no section, or names a hub that is none of its endpoints."""

    code = "bad-pattern"


class FormatsDisagree(Mismatch):
    """Two formats of one index list different pages, types or sections."""

    code = "formats-disagree"


class DanglingHint(SiteWarning):
    """A warning: a navigation hint names a section or path that the index lacks."""

    code = "dangling-hint"


class Irregularity(SiteWarning):
    """A warning: a page outside its site or section, a doubled base path or an odd placeholder."""

    code = "site-irregularity"


class ConversionLoss(SiteWarning):
    """A warning from `site convert`: the target format cannot hold something."""

    code = "conversion-loss"
