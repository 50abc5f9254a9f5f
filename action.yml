name: navguide
description: Lints a repository's documents, or verifies its navigation guide.

inputs:
  lint:
    description: Whether to lint every document, for what the push or pull request breaks.
    default: "false"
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
        LINT: ${{ inputs.lint }}
      # With -I, no file of the checkout can stand in for `venv` or `pip`.
      run: |
        "${PYTHON:-python3}" -I -m venv "$RUNNER_TEMP/navguide"
        scripts=$(dirname "$RUNNER_TEMP"/navguide/*/activate)
        # Checking maps and cards needs the parsers.
        if [ "$LINT" = true ]; then extras='[code]'; fi
        "$scripts/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH$extras"
    - shell: bash
      env:
        AGENTIC_NAVIGATION_GUIDE_PATH: ${{ inputs.guide }}
        AGENTIC_NAVIGATION_GUIDE_ROOT: ${{ inputs.root }}
        LINT: ${{ inputs.lint }}
        BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        RECURSIVE: ${{ inputs.recursive }}
        DENY_IGNORED: ${{ inputs.deny-ignored }}
      run: |
        scripts=$(dirname "$RUNNER_TEMP"/navguide/*/activate)
        if [ "$LINT" = true ]; then
          cd "${AGENTIC_NAVIGATION_GUIDE_ROOT:-.}"
          if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
            git fetch --quiet --no-tags --unshallow origin '+refs/heads/*:refs/remotes/origin/*' "$(git rev-parse HEAD)"
          fi
          for base in "origin/$GITHUB_BASE_REF" "$BEFORE" "origin/$DEFAULT_BRANCH" HEAD; do
            since=$(git merge-base HEAD "$base" 2>/dev/null) && break
          done
          exec "$scripts/navguide" lint --github-actions-check --staged --since "$since" --root .
        fi
        options=(--github-actions-check)
        if git -C "${AGENTIC_NAVIGATION_GUIDE_ROOT:-.}" rev-parse 2>/dev/null; then options+=(--staged); fi
        if [ "$RECURSIVE" = true ]; then options+=(--recursive); fi
        if [ "$DENY_IGNORED" = true ]; then options+=(--deny-ignored); fi
        "$scripts/navguide" verify "${options[@]}"
