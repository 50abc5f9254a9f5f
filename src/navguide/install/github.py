"""A GitHub Actions workflow that verifies the guide."""

import json
import os
import re
from importlib import metadata

from navguide.core.changes import Change
from navguide.core.errors import UsageError
from navguide.core.text import line_end_of, normalized, printable
from navguide.install.project import InstallTarget

_HEADER = "# Written by `navguide install github`, which may write it again."
_WORKFLOW = """\
{header}
name: Navigation guide

on: [push, pull_request]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install -- "$NAVGUIDE_SOURCE"
        env:
          NAVGUIDE_SOURCE: {source}
      # Git's view of the checkout allows for submodules and empty directories.
      - run: navguide verify --github-actions-check --staged
        working-directory: {directory}
"""


def changes(project: InstallTarget, source: str | None, *, remove: bool) -> list[Change]:
    def workflow(text: str) -> str:
        if remove:
            return ""
        chosen = source or _source_in(text) or _source_of_installation()
        if not chosen:
            raise UsageError(
                "where should the workflow get navguide? This copy was not installed from git, "
                "so pass --from SPEC, such as --from git+https://HOST/REPOSITORY@COMMIT"
            )
        directory = _scalar(project.relative(project.directory, project.top))
        written = _WORKFLOW.format(header=_HEADER, source=_scalar(chosen), directory=directory)
        return written.replace("\n", line_end_of(text))

    path = os.path.join(project.top, ".github", "workflows", "navguide.yml")
    return [project.edit(path, workflow, _is_edited)]


def _is_edited(text: str) -> bool:
    written = re.escape(_WORKFLOW.format(header=_HEADER, source="\0", directory="\0"))
    return bool(text) and not re.fullmatch(written.replace("\0", '".*"'), normalized(text))


def _scalar(text: str) -> str:
    if "${{" in text or printable(text) != text:
        raise UsageError(f"a workflow cannot hold '{text}' as plain text")
    return json.dumps(text, ensure_ascii=False)


def _source_in(workflow: str) -> str | None:
    match = re.search(r'^ +NAVGUIDE_SOURCE: (".*")', workflow, re.MULTILINE)
    return str(json.loads(match[1])) if match else None


def _source_of_installation() -> str | None:
    """Installers record a direct URL's origin in this file (PEP 610)."""
    record = metadata.distribution("agentic-navigation-guide").read_text("direct_url.json")
    origin = json.loads(record or "{}")
    if origin.get("vcs_info", {}).get("vcs") != "git":
        return None
    return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
