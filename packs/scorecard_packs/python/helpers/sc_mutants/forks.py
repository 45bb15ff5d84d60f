"""Runs some of the collected tests in a forked process."""

from __future__ import annotations

import math
import os
import pickle
import resource
import signal
import time
import traceback
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple, Protocol

from .deadlock import hangs
from .probes import Tracer

SLOWDOWN = 3
SPARE_CPU_SECONDS = 1
HASTY_CPU_SECONDS = 0.05
SPARE_SECONDS = 5
MOST_FILE_BYTES = 256 * 2**20


class Suite(Protocol):
    """One runner's tests, which go by their numbers."""

    files: list[str]
    """Each test's."""

    def passes(self, test: int, following: int | None, shared: Callable[[float], None]) -> bool:
        """Runs a test. After setting up something that outlasts it, calls `shared` with the seconds taken."""

    def tear_down(self) -> None:
        """After a failure."""

    def forget_output(self) -> None:
        """Of a process that died, or the next would inherit it."""


class Ran(NamedTuple):
    failed: bool
    contested: bool = False
    """Another worker's tests may have made it fail."""
    seconds: float = 0
    lines: frozenset[tuple[str, int]] = frozenset()
    blind: bool = False
    shared_lines: frozenset[tuple[str, int]] = frozenset()
    shared_seconds: float = 0
    """Of setting up what later tests use too."""


class Ending(NamedTuple):
    status: str
    """passed, failed, timeout or unclear"""
    ran: list[Ran]


class Forks:
    def __init__(self, suite: Suite, tracer: Tracer) -> None:
        self.suite = suite
        self.tracer = tracer
        self.seconds: list[float] = []
        """What each test takes with no mutant."""
        self.setup_seconds = 0.0
        """Shared fixtures fall to whichever test is first."""
        self.hung = False

    def run(
        self, tests: list[int], before: Callable[[], None] = lambda: None, traced_from: int = 2**62, hasty: bool = False
    ) -> Ending:
        """Stops at the first failure. The tests from position `traced_from` on report their lines.

        A `hasty` run soon gives up on its first test, so its timeout proves nothing.
        """
        reading, writing = os.pipe()
        child = os.fork()
        if child == 0:
            self.be_child(before, lambda: self.run_each(tests, traced_from, hasty, writing))
        os.close(writing)
        ran = list(self.results(tests, child, reading))
        os.close(reading)
        if len(ran) < len(tests) and not (ran and ran[-1].failed):
            return Ending(self.cause_of_death(child), ran)
        os.waitpid(child, 0)
        return Ending("passed" if not ran[-1].failed else "unclear" if ran[-1].contested else "failed", ran)

    def results(self, tests: list[int], child: int, pipe: int) -> Iterator[Ran]:
        for test in tests:
            self.hung = hangs(child, pipe, self.allowance(test) + SPARE_SECONDS if self.seconds else math.inf)
            size = 0 if self.hung else int.from_bytes(read(pipe, 4), "big")
            if not size:
                return
            ran = Ran(*pickle.loads(read(pipe, size)))
            yield ran
            if ran.failed:
                return

    def allowance(self, test: int) -> float:
        return SLOWDOWN * (self.seconds[test] + self.setup_seconds)

    def cause_of_death(self, child: int) -> str:
        os.kill(child, signal.SIGKILL)
        status = os.waitpid(child, 0)[1]
        self.suite.forget_output()
        ran_away = os.WIFSIGNALED(status) and os.WTERMSIG(status) in (signal.SIGPROF, signal.SIGXFSZ)
        return "timeout" if self.hung or ran_away else "unclear"

    def be_child(self, before: Callable[[], None], work: Callable[[], None]) -> None:
        try:
            limit_files()
            before()
            work()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)

    def run_each(self, tests: list[int], traced_from: int, hasty: bool, pipe: int) -> None:
        for position, (test, following) in enumerate(zip_longest(tests, tests[1:])):
            self.limit_cpu(test, HASTY_CPU_SECONDS if hasty and not position else SPARE_CPU_SECONDS)
            ran = self.run_test(test, None if following == test else following)  # To run again, it is torn down.
            message = pickle.dumps(tuple(ran) if position >= traced_from else ran[:2])
            os.write(pipe, len(message).to_bytes(4, "big") + message)
            if ran.failed:
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                signal.alarm(int(SLOWDOWN * self.setup_seconds) + SPARE_SECONDS)
                self.suite.tear_down()
                return

    def limit_cpu(self, test: int, spare_seconds: float) -> None:
        if self.seconds:
            signal.setitimer(signal.ITIMER_PROF, self.allowance(test) + spare_seconds)

    def run_test(self, test: int, following: int | None) -> Ran:
        tracer, started = self.tracer, time.monotonic()
        shared_lines: set[tuple[str, int]] = set()
        shared_seconds: list[float] = []

        def shared(seconds: float) -> None:
            shared_lines.update(tracer.lines)
            shared_seconds.append(seconds)

        tracer.reset()
        failed = not self.suite.passes(test, following, shared)
        seconds, seen = time.monotonic() - started, tracer.seen()
        kept = seen if tracer.imported else frozenset(shared_lines)
        return Ran(failed, tracer.listened, seconds, seen, tracer.blind, kept, sum(shared_seconds))


def limit_files() -> None:
    """pytest captures output in files, which a runaway test would fill the disk with."""
    hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    if hard == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_FILE_BYTES, hard))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)


def read(pipe: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        more = os.read(pipe, size - len(data))
        if not more:
            break
        data += more
    return data
