"""navguide with the toy kind and the toy format."""

import sys

from toy_format import MemoFormat
from toy_kind import ColourKind

from navguide.cli.launcher import main
from navguide.documents.formats import FORMATS
from navguide.references.kinds import KINDS

if __name__ == "__main__":
    KINDS[ColourKind.name] = ColourKind
    FORMATS.append(MemoFormat())
    sys.exit(main())
