"""The JSON reporter of `package:test`, which `flutter test --machine` also writes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import msgspec

from scorecard.formats.records import TestResult


class _Suite(msgspec.Struct, frozen=True):
    id: int
    path: str | None = None


class _Test(msgspec.Struct, frozen=True):
    id: int
    name: str
    suite: int = msgspec.field(name="suiteID")
    line: int | None = None
    root_line: int | None = None
    """Set when a helper in another file, such as `testWidgets`, declares the test."""


class _Event(msgspec.Struct, frozen=True):
    type: str
    suite: _Suite | None = None
    test: _Test | None = None
    test_id: int = msgspec.field(name="testID", default=0)
    error: str = ""
    stack_trace: str = msgspec.field(name="stackTrace", default="")
    message: str = ""
    skipped: bool = False
    hidden: bool = False


def _events(lines: Iterable[str]) -> Iterator[_Event]:
    for line in lines:
        try:
            yield msgspec.json.decode(line, type=_Event)
        except msgspec.DecodeError:
            continue  # Flutter and pub print lines of their own.


def results(lines: Iterable[str]) -> Iterator[TestResult]:
    paths: dict[int, str | None] = {}
    tests: list[_Test] = []
    by_test: dict[int, list[_Event]] = defaultdict(list)
    for event in _events(lines):
        if event.suite:
            paths[event.suite.id] = event.suite.path
        elif event.test:
            tests.append(event.test)
        elif event.type in ("error", "print", "testDone"):
            by_test[event.test_id].append(event)
    return filter(None, (_result(test, paths.get(test.suite), by_test[test.id]) for test in tests))


def _result(test: _Test, path: str | None, events: list[_Event]) -> TestResult | None:
    """An error may come after the test was called done. Loading a file and `setUpAll` are hidden tests."""
    if error := next((event for event in events if event.type == "error"), None):
        return _failure(test, path, error, events)
    done = next((event for event in events if event.type == "testDone"), None)
    if done is None:  # `exit(0)` ends the runner too, with a code that looks like success
        message = "The test run ended before this test did. Look for an `exit`."
        return TestResult(test.name, "failed", path, test.root_line or test.line, message)
    if done.hidden:
        return None
    return TestResult(test.name, "skipped" if done.skipped else "passed", path)


def _failure(test: _Test, path: str | None, error: _Event, events: list[_Event]) -> TestResult:
    printed = [event.message for event in events if event.message]
    output = "\n".join([*printed, error.error, error.stack_trace])
    place = re.search(rf"{re.escape(path)}[ :](\d+):", output) if path else None
    line = int(place[1]) if place else test.root_line or test.line
    return TestResult(test.name, "failed", path, line, " ".join(error.error.split())[:300], output)
