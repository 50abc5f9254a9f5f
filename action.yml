name: navguide
description: Verifies a navigation guide against the checked-out repository.

inputs:
  guide:
    description: The guide's path. By default AGENTIC_NAVIGATION_GUIDE.md.
    default: ""
  root:
    description: The directory that the guide's paths start from.
    default: ""
  recursive:
    description: Whether to check every guide below the root.
    default: "false"
  deny-ignored:
    description: Whether a guide marked ignore=true fails.
    default: "false"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "${PYTHON:-python3}" -m venv "$RUNNER_TEMP/navguide"
        scripts=$(dirname "$RUNNER_TEMP"/navguide/*/activate)
        "$scripts/python" -m pip install --quiet "$GITHUB_ACTION_PATH"
    - shell: bash
      env:
        AGENTIC_NAVIGATION_GUIDE_PATH: ${{ inputs.guide }}
        AGENTIC_NAVIGATION_GUIDE_ROOT: ${{ inputs.root }}
        RECURSIVE: ${{ inputs.recursive }}
        DENY_IGNORED: ${{ inputs.deny-ignored }}
      run: |
        options=(--github-actions-check)
        if git -C "${AGENTIC_NAVIGATION_GUIDE_ROOT:-.}" rev-parse 2>/dev/null; then options+=(--staged); fi
        if [ "$RECURSIVE" = true ]; then options+=(--recursive); fi
        if [ "$DENY_IGNORED" = true ]; then options+=(--deny-ignored); fi
        scripts=$(dirname "$RUNNER_TEMP"/navguide/*/activate)
        "$scripts/navguide" verify "${options[@]}"
