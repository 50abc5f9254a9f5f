- id: navguide
  name: navigation guide
  description: Verifies the navigation guide against what is staged.
  entry: navguide verify --pre-commit-hook --staged
  language: python
  # pre-commit's file list leaves out deletions, which are just what makes a guide stale.
  always_run: true
  pass_filenames: false
  stages: [pre-commit]
