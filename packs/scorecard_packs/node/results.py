"""Test results: the JSON of Jest and Vitest, the lines that this pack's reporters write, and TAP."""

import os.path
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scorecard.errors import ReportError
from scorecard.formats.records import TestResult
from scorecard.pack import Nothing, Output, Project, Reading
from scorecard.text import without_colour

_OUTCOMES: dict[str, Literal["passed", "failed"]] = {"passed": "passed", "failed": "failed"}
_NO_TESTS = re.compile(r"(?:Error: )?No tests? (?:files )?found|1\.\.0\b|.*Couldn.t find any files to test")
_TAP = re.compile(r"(?P<not>not )?ok \d+(?: -)? ?(?P<name>.*?)(?P<skip> # (?:SKIP|TODO).*)?", re.IGNORECASE)
_TAP_MARK = re.compile(r"TAP version \d+|1\.\.(?P<size>\d{1,9})(?: #.*)?")
_ERROR = re.compile(r"^\s*(\w*Error\b.*)", re.MULTILINE)


class _Location(Struct):
    line: int


class _Assertion(Struct, rename="camel"):
    title: str
    status: str
    ancestor_titles: list[str] = []
    failure_messages: list[str | None] | None = None
    location: _Location | None = None


class _Suite(Struct, rename="camel"):
    name: str
    status: str
    assertion_results: list[_Assertion]
    message: str = ""


class _Report(Struct, rename="camel"):
    test_results: list[_Suite]


def read_results(project: Project, expected: int, output: Output) -> Reading:
    """`expected` is how many reports the script writes when it runs to its end."""
    reports = sorted(project.out.glob("results-*"))
    tests = list(chain.from_iterable(map(_read_report, reports))) if expected else _read_tap(output)
    if output.exit_code == 0 and 0 < len(reports) < expected:
        raise ReportError("one of the test runners ended before it reported any result")
    if any(test.outcome != "skipped" for test in tests):
        files = set(project.files)
        return Reading(tests=[_explained(test, project.root, files) for test in tests])
    if _ran_nothing(output, reported=bool(reports or tests)):
        return Reading(instead=Nothing("every test is skipped" if tests else "the test script found no tests"))
    if expected and not reports:
        raise ReportError("the test runner ended before it reported any result")
    return Reading()


def _ran_nothing(output: Output, reported: bool) -> bool:
    return (reported and output.exit_code == 0) or any(_NO_TESTS.match(without_colour(line)) for line in output.lines())


def _read_report(report: Path) -> list[TestResult]:
    try:
        if report.suffix == ".jsonl":
            return msgspec.json.Decoder(TestResult).decode_lines(_well_formed(report))
        suites = msgspec.json.decode(_well_formed(report), type=_Report).test_results
    except msgspec.DecodeError as error:
        raise ReportError(f"the test runner's report cannot be read: {error}") from error
    return [test for suite in suites for test in _suite_results(suite)]


def _well_formed(report: Path) -> bytes:
    """JavaScript escapes only those surrogates that have no partner, and JSON parsers refuse them."""
    return re.sub(rb"\\ud[89a-f][0-9a-f]{2}", rb"\\ufffd", report.read_bytes())


def _suite_results(suite: _Suite) -> Iterator[TestResult]:
    for test in suite.assertion_results:
        yield TestResult(
            " > ".join(filter(None, [*test.ancestor_titles, test.title])),
            _OUTCOMES.get(test.status, "skipped"),
            suite.name,
            test.location.line if test.location else None,
            output="\n".join(filter(None, test.failure_messages or ())),
        )
    if suite.status == "failed" and all(test.status != "failed" for test in suite.assertion_results):
        yield TestResult(os.path.basename(suite.name), "failed", suite.name, output=suite.message)


def _read_tap(output: Output) -> list[TestResult]:
    tests = _tap_points(output.lines())
    if output.exit_code == 0 and _breaks_its_plan(output.lines(), len(tests)):
        return [*tests, TestResult("TAP plan", "failed", message="the tests exited before all of them had run")]
    return tests


def _breaks_its_plan(lines: Iterable[str], reported: int) -> bool:
    """Each stream opens with its version and states, first or last, how many tests it holds."""
    marks = [mark["size"] for mark in map(_TAP_MARK.fullmatch, lines) if mark]
    sizes = [int(size) for size in marks if size]
    return reported < sum(sizes) or (bool(reported) and not sizes and bool(marks))


def _tap_points(lines: Iterable[str]) -> list[TestResult]:
    found: list[tuple[re.Match[str], list[str]]] = []
    for line in lines:
        if point := _TAP.fullmatch(line):
            found.append((point, []))
        elif found and found[-1][0]["not"] and line.startswith(" ") and line.strip() not in ("---", "..."):
            found[-1][1].append(line)
    return [_tap_result(point, details) for point, details in found]


def _tap_result(point: re.Match[str], details: list[str]) -> TestResult:
    if point["skip"]:
        return TestResult(point["name"], "skipped")
    return TestResult(point["name"], "failed" if point["not"] else "passed", output="\n".join(details))


def _explained(test: TestResult, root: Path, files: set[str]) -> TestResult:
    """Gives a failure its one-line message, and the line of its own file where it was raised."""
    if test.outcome != "failed":
        return test
    output = without_colour(test.output)
    lines = (line.strip() for line in output.split("\n") if "Test suite failed to run" not in line)
    message = error[1] if (error := _ERROR.search(output)) else next(filter(None, lines), "")
    test = replace(test, output=output, message=without_colour(test.message) or message)
    file = os.path.relpath(os.path.realpath(root / test.file), root.resolve()) if test.file else ""
    if file not in files:
        return replace(test, file=None, line=None)  # built code: the stack trace names the source
    frame = re.search(rf"(?:^|[/( ]){re.escape(file)}(?:\?[^:]*)?:(\d+)", output, re.MULTILINE)
    return replace(test, file=file, line=int(frame[1]) if frame else test.line)
