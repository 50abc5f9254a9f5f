"""A GitHub Actions workflow that lints what each change breaks."""

import json
import os
import re
from importlib import metadata

from navguide.core.errors import UsageError
from navguide.core.text import line_end_of, printable
from navguide.install import earlier_forms
from navguide.install.json_files import member
from navguide.install.project import InstallTarget
from navguide.install.yaml_files import parsed_yaml

_WORKFLOW = """\
# Written by `navguide install github`, which may write it again.
name: navguide
on: [push, pull_request]
permissions:
  contents: read
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # History is the evidence.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install -- "$NAVGUIDE_SOURCE"
        env:
          NAVGUIDE_SOURCE: \0
      # Git's view of the checkout allows for submodules and empty directories.
      - run: |
          for base in "origin/$GITHUB_BASE_REF" "$BEFORE" "origin/$DEFAULT_BRANCH" HEAD; do
            since=$(git merge-base HEAD "$base" 2>/dev/null) && break
          done
          navguide lint --github-actions-check --staged --since "$since"
        env:
          BEFORE: ${{ github.event.before }}
          DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
"""


class NoSourceError(UsageError):
    """Nothing says where CI can get us."""


def install(project: InstallTarget, source: str | None) -> None:
    def workflow(text: str) -> str:
        if project.remove:
            return ""
        chosen = source or _source_in(text) or source_of_installation()
        if not chosen:
            raise NoSourceError(
                "where should the workflow get navguide? This copy was not installed from git, "
                "so pass --from SPEC, such as --from git+https://HOST/REPOSITORY@COMMIT"
            )
        is_earlier = project.keeps_earlier_forms and _is_as_written(text, earlier_forms.WORKFLOW)
        if chosen == _source_in(text) and (is_earlier or _is_as_written(text, _WORKFLOW)):
            return text
        return _WORKFLOW.replace("\n", line_end_of(text)).replace("\0", _scalar(chosen))

    def is_edited(text: str) -> bool:
        return bool(text) and not any(
            _is_as_written(text, e) for e in (_WORKFLOW, earlier_forms.WORKFLOW)
        )

    project.edit(
        os.path.join(project.top, ".github", "workflows", "navguide.yml"), workflow, is_edited
    )


def _is_as_written(text: str, template: str) -> bool:
    """By its meaning and its comments, since a formatter may lay it out anew."""

    def essence(workflow: str) -> str:
        return str([parsed_yaml(workflow), re.findall(r"(?m)(?:^|\s)# (.*\S)", workflow)])

    blank = "BLANK"
    pattern = re.escape(essence(template.replace("\0", blank))).replace(f"'{blank}'", ".*")
    return bool(re.fullmatch(pattern, essence(text)))


def _scalar(text: str) -> str:
    if "${{" in text or printable(text) != text:
        raise UsageError(f"a workflow cannot hold '{text}' as plain text")
    return json.dumps(text, ensure_ascii=False)


def _source_in(workflow: str) -> str | None:
    jobs = member(parsed_yaml(workflow), "jobs", dict).values()
    steps = (step for job in jobs if isinstance(job, dict) for step in member(job, "steps", list))
    sources = (member(e, "env", dict).get("NAVGUIDE_SOURCE") for e in steps if isinstance(e, dict))
    return next(map(str, filter(None, sources)), None)


def source_of_installation() -> str | None:
    """Installers record a direct URL's origin in this file (PEP 610)."""
    record = metadata.distribution("agentic-navigation-guide").read_text("direct_url.json")
    origin = json.loads(record or "{}")
    if origin.get("vcs_info", {}).get("vcs") != "git":
        return None
    return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
