"""Reads the JUnit reports of Surefire and Gradle, and finds each failed test's source."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from scorecard.formats.records import TestResult
from scorecard.formats.tests import read_tests
from scorecard.pack import Project


def read_results(project: Project, reports: Iterable[Path]) -> list[TestResult]:
    tests = (test for report in sorted(reports) for test in read_tests(report))
    return [_located(project, test) if test.outcome == "failed" else test for test in tests]


def ended_early(project: Project, classname: str) -> TestResult:
    message = "The JVM ended here, before its last test. Look for a `System.exit` or a crash."
    return _located(project, TestResult(classname or "the tests", "failed", message=message, classname=classname))


def _located(project: Project, test: TestResult) -> TestResult:
    outer = test.classname.partition("$")[0]
    simple = outer.rpartition(".")[2]
    name = ".".join(dict.fromkeys(filter(None, (simple, test.name.removeprefix(outer)))))
    files = [file for file in project.tests if Path(file).stem == simple]
    if len(files) > 1:
        files = [file for file in files if f"/{outer.replace('.', '/')}." in f"/{file}"]
    if len(files) != 1:
        return replace(test, name=name)
    # The outermost frame in the file is the test itself.
    lines = re.findall(rf"\({re.escape(Path(files[0]).name)}:(\d+)\)", test.output.partition("Caused by")[0])
    return replace(test, name=name, file=files[0], line=int(lines[-1]) if lines else None, output=_trace(test.output))


def _trace(output: str) -> str:
    """Without the frames of the test framework and the build tool, which would crowd out the cause."""
    noise = re.compile(r"\s+at (?:\S+/)?(?:org\.(?:junit|testng|gradle|apache\.maven)|java|jdk|sun|worker)\.")
    return "\n".join(line for line in output.split("\n") if not noise.match(line))
