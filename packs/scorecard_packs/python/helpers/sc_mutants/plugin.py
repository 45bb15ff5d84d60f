"""A pytest plugin that collects once, and then judges mutants in forked processes. See `Pack.mutant_server`.

It answers "unknown" wherever its verdict might differ from that of a fresh run of the whole suite.
"""

from __future__ import annotations

import gc
import json
import os
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

import pytest

from .forks import Ending, Forks
from .swap import load_modules
from .trace import Tracer

STAGE = str(Path(__file__).parents[2])
with open(os.path.join(STAGE, "files.json"), "rb") as listing:
    PATHS = {file: os.path.realpath(file) for file in json.load(listing)}
TRACER = Tracer(list(PATHS.values()))
TRACER.start()


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: Any) -> Generator[None, None, None]:
    """pytest-xdist would take the tests elsewhere."""
    if hasattr(config.option, "numprocesses"):
        config.option.numprocesses, config.option.dist, config.option.tx = 0, "no", []
    yield


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: Any) -> bool:
    TRACER.stop()
    if session.items and not session.testsfailed and threading.active_count() == 1:  # A fork has no other threads.
        judge = Judge(session)
        if judge.survey():
            serve(judge)
    return True


def serve(judge: Judge) -> None:
    with open(os.path.join(STAGE, "questions")) as questions, open(os.path.join(STAGE, "answers"), "w") as answers:
        print("ready", file=answers, flush=True)
        for question in questions:
            file, line = json.loads(question)
            print(judge.verdict(PATHS[file], line), file=answers, flush=True)


class Judge:
    def __init__(self, session: Any) -> None:
        self.at_import = TRACER.seen()
        self.modules = load_modules(list(PATHS.values()))
        self.forks = Forks(session, TRACER)
        self.everything = list(range(len(session.items)))
        self.covering: dict[tuple[str, int], set[int]] = defaultdict(set)
        self.blind: set[int] = set()
        self.shared: set[tuple[str, int]] = set()
        """The lines that run for fixtures that several tests share."""
        self.killers: dict[str, list[int]] = defaultdict(list)
        self.sound: list[list[int]] = [self.everything]
        """Sequences of tests that pass with no mutant."""
        sys.dont_write_bytecode = True
        gc.freeze()

    def survey(self) -> bool:
        """Learns which tests run which lines. False unless all pass."""
        ending = self.forks.run(self.everything, traced_from=0)
        for test, ran in enumerate(ending.ran):
            for line in ran.lines:
                self.covering[line].add(test)
            if ran.blind:
                self.blind.add(test)
            self.shared |= ran.shared_lines
            self.forks.seconds.append(ran.seconds)
            self.forks.setup_seconds += ran.shared_seconds
        return ending.status == "passed"

    def verdict(self, path: str, line: int) -> str:
        module = self.modules[path]
        lines = {(path, number) for number in module.statement_lines(line)}
        covering = {test for line in lines for test in self.covering[line]}
        try:
            swaps = module.swaps(line)
        except SyntaxError:
            return "unviable"
        if swaps is None or not covering or lines & self.at_import:
            return "unknown"

        def mutate() -> None:
            for function, code in swaps:
                function.__code__ = code

        answer = self.by_covering_tests(path, lines, covering, mutate) or self.by_all_tests(mutate)
        # A test's own processes may still be running.
        return "timeout restart" if answer == "timeout" and self.blind else answer

    def by_covering_tests(
        self, path: str, lines: set[tuple[str, int]], covering: set[int], mutate: Callable[[], None]
    ) -> str | None:
        """None if they cannot settle it."""
        tests = self.likeliest_first(path, covering | self.blind)
        again = min(covering, key=self.forks.seconds.__getitem__)
        ending = self.forks.run([*tests, again], mutate, traced_from=len(tests))
        if ending.status == "passed":
            # A result that is kept, in a cache or a shared fixture, also reaches tests that never run the line.
            return "survived" if lines & ending.ran[-1].lines and not lines & self.shared else None
        if ending.status == "timeout":
            return "timeout"
        return "killed" if ending.status == "failed" and self.is_fair(path, tests, ending) else None

    def by_all_tests(self, mutate: Callable[[], None]) -> str:
        status = self.forks.run(self.everything, mutate).status
        return {"passed": "survived", "failed": "killed", "timeout": "timeout"}.get(status, "unknown")

    def likeliest_first(self, path: str, tests: set[int]) -> list[int]:
        """A test that killed the last mutant often kills its neighbour."""
        first = [test for test in self.killers[path] if test in tests][-1:]
        return [*first, *sorted(tests.difference(first))]

    def is_fair(self, path: str, tests: list[int], ending: Ending) -> bool:
        """A test may fail only because the tests that it counts on were left out."""
        tried = tests[: len(ending.ran)]
        if len(ending.ran) > len(tests):
            return False
        if not any(sequence[: len(tried)] == tried for sequence in self.sound):
            with self.modules[path].as_it_was():
                if self.forks.run(tried).status != "passed":
                    return False
            self.sound.append(tried)
        self.killers[path].append(tried[-1])
        return True
