"""Reads the JUnit reports of Surefire and Gradle, and finds each failed test's source."""

import os.path
import re
from pathlib import Path

from msgspec.structs import replace

from scorecard.formats.records import TestResult
from scorecard.formats.tests import read_tests
from scorecard.pack import Project


def read_results(project: Project, report: Path, near: Path) -> list[TestResult]:
    """`near` is a path in the report's module. Two modules may have a class of one name."""
    return [_located(project, test, near) if test.outcome == "failed" else test for test in read_tests(report)]


def ended_early(project: Project, classname: str, near: Path) -> TestResult:
    message = "The JVM ended here, before its last test. Look for a `System.exit` or a crash."
    return _located(project, TestResult(classname or "the tests", "failed", message=message, classname=classname), near)


def _located(project: Project, test: TestResult, near: Path) -> TestResult:
    outer = test.classname.partition("$")[0]
    simple = outer.rpartition(".")[2]
    name = ".".join(dict.fromkeys(filter(None, (simple, test.name.removeprefix(outer)))))
    files = _sources_of(project, outer, near)
    if len(files) != 1:
        return replace(test, name=name)
    # The outermost frame in the file is the test itself.
    lines = re.findall(rf"\({re.escape(Path(files[0]).name)}:(\d+)\)", test.output.partition("Caused by")[0])
    return replace(test, name=name, file=files[0], line=int(lines[-1]) if lines else None, output=_trace(test.output))


def _sources_of(project: Project, classname: str, near: Path) -> list[str]:
    """The test files that fit the class best: by name, then by package, then by module."""

    def fit(file: str) -> tuple[bool, int]:
        shared = os.path.commonpath([project.root / near, project.root / file])
        return f"/{classname.replace('.', '/')}." in f"/{file}", len(shared)

    fits = {file: fit(file) for file in project.tests if Path(file).stem == classname.rpartition(".")[2]}
    return [file for file in fits if fits[file] == max(fits.values())]


def _trace(output: str) -> str:
    """Without the frames of the test framework and the build tool, which would crowd out the cause."""
    noise = re.compile(r"\s+at (?:\S+/)?(?:org\.(?:junit|testng|gradle|apache\.maven)|java|jdk|sun|worker)\.")
    return "\n".join(line for line in output.split("\n") if not noise.match(line))
