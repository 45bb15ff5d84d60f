"""Runs some of pytest's collected tests in a forked process."""

from __future__ import annotations

import os
import pickle
import resource
import select
import signal
import time
import traceback
from collections.abc import Callable, Generator, Iterator
from typing import Any, NamedTuple

import pytest

from .trace import Tracer

SLOWDOWN = 3
SPARE_CPU_SECONDS = 0.5
SPARE_SECONDS = 5
MOST_FILE_BYTES = 256 * 2**20


class Ran(NamedTuple):
    failed: bool
    seconds: float = 0
    lines: frozenset[tuple[str, int]] = frozenset()
    blind: bool = False
    shared_lines: frozenset[tuple[str, int]] = frozenset()
    shared_seconds: float = 0
    """Of setting up fixtures that later tests use too."""


class Ending(NamedTuple):
    status: str
    """passed, failed, timeout or crashed"""
    ran: list[Ran]


class Forks:
    def __init__(self, session: Any, tracer: Tracer) -> None:
        self.session = session
        self.tracer = tracer
        self.failed = False
        self.seconds: list[float] = []
        """What each test takes with no mutant."""
        self.setup_seconds = 0.0
        """Shared fixtures fall to whichever test is first."""
        self.hung = False
        self.shared_lines: frozenset[tuple[str, int]] = frozenset()
        self.shared_seconds = 0.0
        session.config.pluginmanager.register(self)

    def pytest_runtest_logreport(self, report: Any) -> None:
        self.failed |= report.failed

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, None, None]:
        started = time.monotonic()
        yield
        if fixturedef.scope != "function":
            self.shared_lines |= self.tracer.seen()
            self.shared_seconds += time.monotonic() - started

    def run(self, tests: list[int], before: Callable[[], None] = lambda: None, traced_from: int = 2**62) -> Ending:
        """Stops at the first failure. The tests from position `traced_from` on are traced."""
        reading, writing = os.pipe()
        child = os.fork()
        if child == 0:
            self.be_child(tests, before, traced_from, writing)
        os.close(writing)
        ran = list(self.results(tests, reading))
        os.close(reading)
        if len(ran) < len(tests) and not (ran and ran[-1].failed):
            return Ending(self.cause_of_death(child), ran)
        os.waitpid(child, 0)
        return Ending("failed" if ran[-1].failed else "passed", ran)

    def results(self, tests: list[int], pipe: int) -> Iterator[Ran]:
        for test in tests:
            limit = self.allowance(test) + SPARE_SECONDS if self.seconds else None
            size = int.from_bytes(read(pipe, 4), "big") if select.select([pipe], [], [], limit)[0] else -1
            self.hung = size < 0
            if size <= 0:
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
        capture = self.session.config.pluginmanager.getplugin("capturemanager")
        if capture:
            capture.read_global_capture()  # or the next child would inherit its output
        ran_away = os.WIFSIGNALED(status) and os.WTERMSIG(status) in (signal.SIGPROF, signal.SIGXFSZ)
        return "timeout" if self.hung or ran_away else "crashed"

    def be_child(self, tests: list[int], before: Callable[[], None], traced_from: int, pipe: int) -> None:
        try:
            limit_files()
            before()
            for position, test in enumerate(tests):
                ran = self.run_test(test, tests[position + 1 : position + 2], position >= traced_from)
                message = pickle.dumps(tuple(ran))
                os.write(pipe, len(message).to_bytes(4, "big") + message)
                if ran.failed:
                    break
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)

    def run_test(self, test: int, following: list[int], traced: bool) -> Ran:
        item, started = self.session.items[test], time.monotonic()
        item._repr_failure_py = lambda *args, **kwargs: ""  # Describing a failure takes longer than most tests.
        if self.seconds:
            signal.setitimer(signal.ITIMER_PROF, self.allowance(test) + SPARE_CPU_SECONDS)
        if traced:
            self.shared_lines, self.shared_seconds = frozenset(), 0
            self.tracer.start()
        # A test that is to run again must be torn down first.
        after = None if following in ([], [test]) else self.session.items[following[0]]
        item.config.hook.pytest_runtest_protocol(item=item, nextitem=after)
        if not traced:
            return Ran(self.failed)
        self.tracer.stop()
        return Ran(
            self.failed,
            time.monotonic() - started,
            self.tracer.seen(),
            self.tracer.blind,
            self.shared_lines,
            self.shared_seconds,
        )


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
