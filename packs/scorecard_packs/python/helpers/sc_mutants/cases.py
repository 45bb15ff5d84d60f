"""The fast path for unittest and Django. It takes the place of the runner once the tests are loaded."""

from __future__ import annotations

import copy
import sys
import time
import unittest
from collections.abc import Callable, Iterator
from typing import Any

from .server import serve


class Cases(unittest.TestResult):
    def __init__(self, suite: Any) -> None:
        super().__init__()
        self.cases = list(flattened(suite))
        self.files = [type(case).__module__ for case in self.cases]
        self.on_start: Callable[[], None] = lambda: None

    def startTest(self, test: unittest.TestCase) -> None:
        self.on_start()
        super().startTest(test)

    def passes(self, test: int, following: int | None, shared: Callable[[float], None]) -> bool:
        started = time.monotonic()
        self.on_start = lambda: shared(time.monotonic() - started)  # setUpClass and setUpModule have run by then
        self._testRunEntered = True  # as for a suite within a suite, which leaves its class set up
        unittest.TestSuite([copy.copy(self.cases[test])]).run(self)
        if following is None:
            self.tear_down()
        return self.wasSuccessful()

    def tear_down(self) -> None:
        self._testRunEntered = False
        unittest.TestSuite().run(self)
        self._previousTestClass = None

    def forget_output(self) -> None:
        """None is captured."""


def flattened(suite: Any) -> Iterator[Any]:
    if isinstance(suite, unittest.BaseTestSuite):
        for part in suite:
            yield from flattened(part)
    else:
        yield suite


def databases_fork() -> bool:
    """A database in memory is copied with the process. Any other would be shared."""
    django = sys.modules.get("django.db")
    connections = django.connections.all() if django else []
    return all(each.connection is None or getattr(each, "is_in_memory_db", bool)() for each in connections)


def take_over() -> None:
    run = unittest.TextTestRunner.run

    def serving(runner: unittest.TextTestRunner, suite: Any) -> unittest.TestResult:
        unittest.TextTestRunner.run = run  # type: ignore[method-assign]
        if databases_fork():
            serve(Cases(suite))
        return unittest.TestResult()

    unittest.TextTestRunner.run = serving  # type: ignore[assignment]
