# pre-commit looks for this file at the repository's root.
- id: scorecard
  name: scorecard
  description: Builds, tests and scores what this commit changes.
  entry: sc analyze --diff HEAD --format pretty --quiet
  language: python
  pass_filenames: false
  require_serial: true
  stages: [pre-commit, manual]
