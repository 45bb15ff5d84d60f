name: Scorecard
description: Builds, tests, lints and scores the repository, and shows what is risky on the pull request.

inputs:
  path:
    description: The folder to analyse.
    default: "."
  fail-on:
    description: The gates to enforce, joined by commas, or `none`. Empty keeps the project's settings.
    default: ""
  format:
    description: The format of the report in the log.
    default: pretty
  diff:
    description: "`true` judges only what changed, against the pull request's base. Any other word but `false` is the base."
    default: "false"
  mutation:
    description: "`off`, `diff` or `full`. Empty keeps the project's settings."
    default: ""
  spec:
    description: A document whose files and symbols must exist.
    default: ""
  project:
    description: One sub-project of a monorepo.
    default: ""
  upload-sarif:
    description: "Send the findings to code scanning. Needs `security-events: write`."
    default: "true"

outputs:
  exit-code:
    description: 0 pass, 1 fail, 2 no verdict.
    value: ${{ steps.analyze.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: analyze
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/run.sh"
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_MUTATION: ${{ inputs.mutation }}
        INPUT_SPEC: ${{ inputs.spec }}
        INPUT_PROJECT: ${{ inputs.project }}

    # A run with no verdict is not uploaded: it would close every open alert.
    - if: inputs.upload-sarif == 'true' && (steps.analyze.outputs.exit-code == '0' || steps.analyze.outputs.exit-code == '1')
      uses: github/codeql-action/upload-sarif@v4
      # Forks and repositories without code scanning refuse the upload. That is not the gate's verdict.
      continue-on-error: true
      with:
        sarif_file: sc-results.sarif

    - shell: bash
      run: exit "$CODE"
      env:
        CODE: ${{ steps.analyze.outputs.exit-code }}
