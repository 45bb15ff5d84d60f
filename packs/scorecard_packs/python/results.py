"""Reads what the test runner's helper wrote."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from scorecard.errors import ReportError
from scorecard.formats.records import TestResult
from scorecard.pack import Missing, Nothing, Output, Project, Reading
from scorecard_packs.python.dependencies import install_command, missing_dependency
from scorecard_packs.python.interpreter import Interpreter

NO_TESTS_COLLECTED = 5
"""pytest's exit code."""

_FRAME = re.compile(r'^\s*File "(.+?)", line (\d+)|^(\S[^\n:]*\.py):(\d+):', re.MULTILINE)
_EXCEPTION = re.compile(r"^(?:E +)?([A-Za-z_][\w.]*(?:Error|Exception|Exit|Configured)\b.*)", re.MULTILINE)
_INTERNAL = "INTERNALERROR> "
_COMPLAINT = re.compile(
    r"^(?:ERROR: (?!usage:)|\S+(?: -m pytest)?: error: |(?=[\w.]+(?:Error|Exception|Warning): ))(.+)", re.MULTILINE
)


class _Report(msgspec.Struct, frozen=True):
    tests: list[TestResult]
    needs_pytest: list[str] = []
    """Test classes that unittest passed over."""


def results_file(project: Project) -> Path:
    return project.out / "results.json"


def read_results(project: Project, python: Interpreter, output: Output) -> Reading:
    path = results_file(project)
    report = msgspec.json.decode(path.read_bytes(), type=_Report) if path.exists() else None
    if report is None or not report.tests:
        return _without_tests(project, python, output, report)
    tests = [_located(project, test) if test.outcome == "failed" else test for test in report.tests]
    failures = (test.output for test in tests if test.outcome == "failed")
    missing = _unrun(project, python, report) or missing_dependency(project, python, failures)
    return Reading(instead=missing) if missing else Reading(tests=tests)


def _unrun(project: Project, python: Interpreter, report: _Report | None) -> Missing | None:
    if report is None or not report.needs_pytest:
        return None
    install = install_command(project, python, "pytest")
    return Missing(f"only pytest can run {report.needs_pytest[0]}", f"Install it and add a pytest.ini: {install}")


def _without_tests(project: Project, python: Interpreter, output: Output, report: _Report | None) -> Reading:
    """Either there are none, or the runner stopped before the first: in a conftest.py or in Django's settings."""
    text = "\n".join(line.removeprefix(_INTERNAL) for line in output.lines())
    if missing := _unrun(project, python, report) or missing_dependency(project, python, [text]):
        return Reading(instead=missing)
    if report is not None and output.exit_code in (0, NO_TESTS_COLLECTED):
        return Reading(instead=Nothing("no tests were collected"))
    failure = _located(project, TestResult("loading the tests", "failed", output=text))
    if failure.file and _EXCEPTION.search(text) and "Fatal Python error" not in text:
        return Reading(tests=[failure])
    if complaints := _COMPLAINT.findall(text):
        fix = "Run the tests by hand to see more. Their settings and their installed plugins may disagree."
        return Reading(instead=Missing(f"the test runner did not start ({complaints[-1].rstrip('.')})", fix))
    raise ReportError("the test runner stopped before it reported any result")


def _located(project: Project, test: TestResult) -> TestResult:
    """At the last line of its own file in the traceback; with no file, at the project's last."""
    own = test.file and _relative(project, test.file)
    candidates = [own] if own else project.files
    frames = [(file, line) for file, line in _frames(project, test.output) if file in candidates]
    file, line = frames[-1] if frames else (own, test.line)
    message = test.message or next(reversed(_EXCEPTION.findall(test.output)), "") or _last_line(test.output)
    return msgspec.structs.replace(test, file=file and str(project.root / file), line=line, message=message)


def _frames(project: Project, traceback: str) -> Iterator[tuple[str, int]]:
    """In Python's style and in pytest's."""
    for frame in _FRAME.finditer(traceback):
        file, line = filter(None, frame.groups())
        yield _relative(project, file), int(line)


def _relative(project: Project, path: str) -> str:
    return os.path.relpath(os.path.realpath(project.root / path), project.root.resolve())


def _last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2]
