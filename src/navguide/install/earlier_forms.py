"""What the first release installed. It still works, and installing again replaces it."""

import re

_FIND_PROGRAM = (
    r"""navguide=(?:"\$\w+"/)?(?:[\w@%+=:,./-]+|'(?:[^']|'"'"')*'); """
    r"""\[ -x "\$navguide" \] \|\| navguide=\$\(command -v navguide\)"""
)
_ABSENT = re.escape(
    "{ echo 'navguide is not installed or not on PATH, "
    "so the navigation guide was not checked' >&2; exit 1; }"
)
CLAUDE_CALL = 'exec "$navguide" verify --post-tool-use-hook'
CLAUDE_HOOK = re.compile(rf"{_FIND_PROGRAM} \|\| {_ABSENT}; {re.escape(CLAUDE_CALL)}")
GIT_HOOK_LINE = re.compile(
    r"\(|\) \|\| exit 1|(?:cd|git cat-file -e) .* 2>/dev/null \|\| exit 0"
    r"|\[ -e .* \] \|\| \[ -e \.navguide\.toml \] \|\|"
    rf'|{_FIND_PROGRAM} \|\||{_ABSENT}|exec "\$navguide" verify --pre-commit-hook --staged'
)
ADVICE = "When you move, rename or delete files, run `navguide fix`; `navguide add` lists new ones."
WORKFLOW = """\
# Written by `navguide install github`, which may write it again.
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
          NAVGUIDE_SOURCE: \0
      # Git's view of the checkout allows for submodules and empty directories.
      - run: navguide verify --github-actions-check --staged
        working-directory: \0
"""
