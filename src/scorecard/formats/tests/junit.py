"""JUnit XML, in the dialects of pytest, Surefire, Gradle, PHPUnit, Jest, CTest and bats."""

import re
from collections.abc import Iterable, Iterator

from scorecard.formats.records import TestResult
from scorecard.formats.xml_stream import Element

_BATS_PLACE = re.compile(r"in test file (.+), line (\d+)\)")


def read(elements: Iterable[Element]) -> Iterator[TestResult]:
    children: dict[str, Element] = {}
    for element in elements:
        if element.is_in("testcase"):
            children.setdefault(element.tag, element)
        elif element.tag == "testcase":
            yield _result(element, children)
            children = {}


def _result(case: Element, children: dict[str, Element]) -> TestResult:
    name = case.get("name")
    classname = case.get("class") or case.get("classname") or case.inherited("testsuite", "name")
    file = case.get("file") or case.inherited("testsuite", "file") or None
    line = _number(case.get("line"))
    failure = children.get("failure") or children.get("error")
    if failure is None:
        return TestResult(name, "skipped" if _skipped(case, children) else "passed", file, line, classname=classname)
    output = _output(failure, children)
    if place := _BATS_PLACE.search(output):
        file, line = place[1], _number(place[2])
    return TestResult(name, "failed", file, line, _message(failure, output, name), output, classname)


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() else None


def _skipped(case: Element, children: dict[str, Element]) -> bool:
    return "skipped" in children or case.get("status") in ("disabled", "notrun", "skipped")


def _output(failure: Element, children: dict[str, Element]) -> str:
    """CTest leaves the failure empty, and has only what the test printed."""
    printed = children["system-out"].text if "system-out" in children else ""
    return failure.text.strip() or printed.strip() or failure.get("message")


def _message(failure: Element, output: str, name: str) -> str:
    for line in map(str.strip, f"{failure.get('message')}\n{output}".split("\n")):
        # PHPUnit opens with the test's name, and bats with its place.
        if (
            line
            and not line.endswith(f"::{name}")
            and not line.startswith(("(in test file", "(from function", "in test file"))
        ):
            return line
    return failure.get("type")
