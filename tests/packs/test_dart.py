"""`dart` is a stand-in here, which prints output written from the documented formats."""

import json
import os

import pytest

_FUNCTION = "int {}(int x) {{\n  if (x == 0) {{\n    return 1;\n  }}\n  return 2;\n}}\n"
PROJECT = {
    "pubspec.yaml": "name: demo\n",
    ".dart_tool/package_config.json": "{}",
    "lib/a.dart": _FUNCTION.format("tested"),
    "lib/b.dart": _FUNCTION.format("untested"),
    "test/a_test.dart": "import 'package:test/test.dart';\n\n\n\n\n",
}
_PROGRAM = """#!/bin/sh
cd "$(dirname "$0")"
for option; do
  case $option in
    --coverage=*) mkdir -p "${option#*=}/test" && cp hits "${option#*=}/test/a_test.dart.vm.json" ;;
    --coverage-path=*) cp lcov "${option#*=}" ;;
  esac
done
[ "$1" = --version ] || { cat "$1"; exit "$(cat "$1.code")"; }
"""
_HITS = [{"source": "package:demo/a.dart", "hits": [1, 1, "2-3", 1, 5, 0]}, {"source": "dart:core", "hits": [1, 1]}]
_FAILURE = {
    "type": "error",
    "testID": 3,
    "error": "Expected: <1>\n  Actual: <2>",
    "stackTrace": "test/a_test.dart 5:3  main",
}
_EVENTS = [
    {"type": "suite", "suite": {"id": 0, "platform": "vm", "path": "test/a_test.dart"}},
    {"type": "testStart", "test": {"id": 1, "name": "loading test/a_test.dart", "suiteID": 0, "line": None}},
    {"type": "testDone", "testID": 1, "result": "success", "skipped": False, "hidden": True},
    {"type": "testStart", "test": {"id": 2, "name": "right", "suiteID": 0, "line": 3}},
    {"type": "testDone", "testID": 2, "result": "success", "skipped": False, "hidden": False},
    {"type": "testStart", "test": {"id": 3, "name": "wrong", "suiteID": 0, "line": 4}},
    _FAILURE,
    {"type": "testDone", "testID": 3, "result": "failure", "skipped": False, "hidden": False},
]


@pytest.fixture
def analyze(tree, tmp_path_factory):
    def run(files=None, problems=("", 0), events=(_EVENTS[:5], 0)):
        folder = tmp_path_factory.mktemp("sdk")
        outputs = {
            "dart": _PROGRAM,
            "flutter": _PROGRAM,
            "hits": json.dumps({"type": "CodeCoverage", "coverage": _HITS}),
            "lcov": "SF:lib/a.dart\nDA:2,1\nDA:3,1\nDA:5,0\nend_of_record\n",
            "analyze": problems[0],
            "analyze.code": problems[1],
            "test": "Resolving dependencies...\n" + "".join(f"{json.dumps(event)}\n" for event in events[0]),
            "test.code": events[1],
        }
        for name, content in outputs.items():
            (folder / name).write_text(str(content))
            (folder / name).chmod(0o755)
        return tree.write(PROJECT | (files or {})).analyze(PATH=f"{folder}{os.pathsep}{os.environ['PATH']}")

    return run


@pytest.mark.parametrize("sdk", ["dart", "flutter"])
def test_failures_coverage_and_lint(analyze, sdk):
    pubspec = "name: demo\n" + ("dependencies:\n  flutter:\n    sdk: flutter\n" if sdk == "flutter" else "")
    problems = "INFO|LINT|AVOID_PRINT|lib/a.dart|2|1|1|Not a \\|\\| b.\nINFO|TODO|TODO|lib/a.dart|3|1|1|Later.\n"
    run = analyze({"pubspec.yaml": pubspec}, (problems, 0), (_EVENTS, 1))
    assert run.status("types", "tests", "lint") == ["pass", "fail", "fail"]
    assert any(each["command"].startswith(f"{sdk} test") for each in run.card["runs"])
    assert (run.places("test.failed"), run.places("lint.failed")) == ([("test/a_test.dart", 5)], [("lib/a.dart", 2)])
    assert run.found("lint.failed")[0]["message"] == "Not a || b."
    assert [run.row(name)["coverage"] for name in ("tested", "untested")] == [pytest.approx(2 / 3, abs=0.01), 0]


def test_a_compile_error(analyze):
    run = analyze(problems=("ERROR|COMPILE_TIME_ERROR|UNDEFINED_IDENTIFIER|lib/b.dart|3|12|4|Undefined name.\n", 3))
    assert (run.status("types", "tests"), run.places("compile.error")) == (["fail", "skipped"], [("lib/b.dart", 3)])


def test_a_crash_and_an_empty_suite_are_no_pass(analyze):
    run = analyze(problems=("Bad state: The analysis server crashed unexpectedly", 255), events=(_EVENTS[:3], 79))
    assert run.status("types", "tests") == ["unavailable", "skipped"]


def test_packages_that_are_not_installed(tree):
    run = tree.write({name: text for name, text in PROJECT.items() if not name.startswith(".")}).analyze()
    assert run.status("types", "tests") == ["unavailable", "unavailable"]
    assert "dart pub get" in str(run.found("engine.unavailable"))


def test_a_test_that_ends_the_runner_has_failed(analyze):
    assert analyze(events=(_EVENTS[:6], 0)).places("test.failed") == [("test/a_test.dart", 4)]
