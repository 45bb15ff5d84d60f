#!/usr/bin/env bash
# Runs sc once, and shows its result in the log, as annotations and as the job's summary.
# The exit code is saved for the action's last step, so that the upload between them still runs.
set -euo pipefail

install_sc() {
  python3 -m venv "$RUNNER_TEMP/sc"
  "$RUNNER_TEMP/sc/bin/pip" install --quiet "$GITHUB_ACTION_PATH/../.."
}

# Merging one scorecard renders it again. Its exit code is the gate's, which is already known.
show() {
  (cd "$INPUT_PATH" && "$sc" merge "$results.json" --partial --format "$1") || true
}

if ! sc=$(command -v scorecard); then
  install_sc
  sc=$RUNNER_TEMP/sc/bin/sc
fi

results=$PWD/sc-results
arguments=(--format=all --out="$results")
[ -z "$INPUT_FAIL_ON" ] || arguments+=(--fail-on="$INPUT_FAIL_ON")
[ -z "$INPUT_MUTATION" ] || arguments+=(--mutation="$INPUT_MUTATION")
[ -z "$INPUT_SPEC" ] || arguments+=(--spec="$INPUT_SPEC")
[ -z "$INPUT_PROJECT" ] || arguments+=(--project="$INPUT_PROJECT")
case $INPUT_DIFF in
  "" | false) ;;
  true) arguments+=(--diff=) ;;
  *) arguments+=(--diff="$INPUT_DIFF") ;;
esac

rm -f "$results".{json,md,sarif,html}
code=0
"$sc" analyze "${arguments[@]}" -- "$INPUT_PATH" >/dev/null || code=$?
echo "exit-code=$code" >>"$GITHUB_OUTPUT"

if [ -f "$results.json" ]; then
  [ "$INPUT_FORMAT" = github ] || CLICOLOR_FORCE=1 show "$INPUT_FORMAT"
  show github
  cat "$results.md" >>"$GITHUB_STEP_SUMMARY"
fi
