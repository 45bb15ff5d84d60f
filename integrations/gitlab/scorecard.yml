# Include or copy this job. Set SC_IMAGE to an image with sc and your toolchain, such as scorecard-ci.
scorecard:
  stage: test
  image: $SC_IMAGE
  variables:
    GIT_DEPTH: 0 # --diff needs the merge base
  script:
    - |
      set --
      if [ -n "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}" ]; then set -- --diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA"; fi
      rm -f sc-results.json
      code=0
      sc analyze "$@" --format all --out sc-results >/dev/null || code=$?
      if [ -f sc-results.json ]; then
        sc merge sc-results.json --format gitlab >gl-code-quality-report.json || true
        CLICOLOR_FORCE=1 sc merge sc-results.json --format pretty || true
      fi
      exit "$code"
  artifacts:
    when: always
    paths: [sc-results.html, sc-results.json]
    reports:
      codequality: gl-code-quality-report.json
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
