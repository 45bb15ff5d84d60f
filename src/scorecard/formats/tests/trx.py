"""Visual Studio's TRX, as `dotnet test` writes it."""

import re
from collections.abc import Iterable, Iterator

from scorecard.formats.records import TestResult
from scorecard.formats.xml_stream import Element

_PASSED = ("Passed", "PassedButRunAborted", "Completed", "Warning")
_SKIPPED = ("NotExecuted", "Inconclusive", "Pending")
_FRAME = re.compile(r"\) in (.+):line (\d+)")


def read(elements: Iterable[Element]) -> Iterator[TestResult]:
    runs: list[tuple[Element, dict[str, str]]] = []
    classes: dict[str, str] = {}
    error: dict[str, str] = {}
    has_inner_results = False
    for element in elements:
        if element.is_in("ErrorInfo"):
            error[element.tag] = element.text.strip()
        elif element.tag == "TestMethod":
            classes[element.inherited("UnitTest", "id")] = element.get("className").partition(",")[0]
        elif element.tag == "InnerResults":
            has_inner_results = True
        elif element.tag == "UnitTestResult":
            # A data-driven test only sums up its rows, which have results of their own.
            if not has_inner_results:
                runs.append((element, error))
            error, has_inner_results = {}, False
    return (_result(run, error, classes.get(run.get("testId"), "")) for run, error in runs)


def _result(run: Element, error: dict[str, str], classname: str) -> TestResult:
    name, outcome = run.get("testName"), run.get("outcome")
    if outcome in _PASSED + _SKIPPED:
        return TestResult(name, "passed" if outcome in _PASSED else "skipped", classname=classname)
    message, trace = error.get("Message", outcome), error.get("StackTrace", "")
    # The outermost frame with a source line is the test itself.
    frames = _FRAME.findall(trace)
    file, line = (frames[-1][0], int(frames[-1][1])) if frames else (None, None)
    output = f"{message}\n{trace}".strip()
    return TestResult(name, "failed", file, line, message.partition("\n")[0].strip(), output, classname)
