"""The fast path for pytest, as a plugin."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Generator
from typing import Any

import pytest

from .reruns import Reruns, end_rerun, keep_spare
from .server import TRACER, serve


def is_too_late_to_fork() -> bool:
    return TRACER.has_seen_project() or threading.active_count() > 1


class Role:
    """This process serves mutants. A fork of its spare goes on as an ordinary run of pytest."""

    def __init__(self) -> None:
        self.reruns: Reruns | None = None
        self.is_rerun = False
        self.files: list[str] = []
        self.shares_session = False
        """Plugins set up before the fork, so this process must not let them clean up."""

    def keep_spare(self) -> bool:
        """Unless it is too late. True in each rerun."""
        if self.is_rerun or is_too_late_to_fork():
            return False
        if self.reruns:
            self.reruns.close()
        kept = keep_spare()
        TRACER.reset()  # That fork ran none of the project.
        if isinstance(kept, Reruns):
            self.reruns = kept
        else:
            self.is_rerun, self.files, TRACER.probing = True, kept, False
        return self.is_rerun

    def end_if_rerun(self, exit_code: int | None) -> None:
        """If it opened a port, another worker's tests may have made it fail."""
        if self.is_rerun:
            has_failed = exit_code == pytest.ExitCode.TESTS_FAILED and not TRACER.listened
            end_rerun("passed" if exit_code == pytest.ExitCode.OK else "failed" if has_failed else "unclear")


ROLE = Role()


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests() -> Generator[None, Any, None]:
    ROLE.keep_spare()
    outcome = yield
    if outcome.excinfo:
        ROLE.end_if_rerun(pytest.ExitCode.TESTS_FAILED)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: Any) -> Generator[None, Any, None]:
    if hasattr(config.option, "numprocesses"):  # pytest-xdist would take the tests elsewhere.
        config.option.numprocesses, config.option.dist, config.option.tx = 0, "no", []
    outcome = yield
    ROLE.end_if_rerun(None if outcome.excinfo else outcome.get_result())


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_collection(session: Any) -> Generator[None, None, None]:
    """If no conftest.py has been imported, a spare from here saves each rerun half of its time."""
    config = session.config
    mute_progress(config)
    ROLE.shares_session = ROLE.keep_spare()
    config.args = [os.path.join(config.rootdir, file) for file in ROLE.files] or config.args
    yield


def pytest_collection_finish(session: Any) -> None:
    """Describing a failure, or finding a test's line, takes longer than most tests."""
    for item in session.items:
        item.repr_failure = item._repr_failure_py = lambda *args, **kwargs: ""
        item.location = (file_of(item), 0, item.name)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: Any) -> bool | None:
    if ROLE.is_rerun:
        return None
    if not session.testsfailed:
        serve(Items(session), ROLE.reruns)
    return True


def pytest_keyboard_interrupt(excinfo: Any) -> None:
    """A test that calls `pytest.exit` can choose the exit code."""
    if isinstance(excinfo.value, pytest.exit.Exception):
        ROLE.end_if_rerun(None)


@pytest.hookimpl(tryfirst=True)
def pytest_sessionfinish(session: Any, exitstatus: int) -> None:
    if ROLE.shares_session:
        session._setupstate.teardown_exact(None)
        ROLE.end_if_rerun(exitstatus)


def mute_progress(config: Any) -> None:
    """Nobody reads it, and it takes a tenth of a quick test's time."""
    reporter, hooks = config.pluginmanager.getplugin("terminalreporter"), config.hook
    for hook in (hooks.pytest_runtest_logstart, hooks.pytest_runtest_logreport, hooks.pytest_runtest_logfinish):
        for implementation in hook.get_hookimpls():
            if implementation.plugin is reporter:
                implementation.function = lambda *_: None


def file_of(item: Any) -> str:
    return str(item.nodeid.partition("::")[0])


class Items:
    def __init__(self, session: Any) -> None:
        self.session = session
        self.files = [file_of(item) for item in session.items]
        self.shared: Callable[[float], None] = lambda _: None
        session.config.pluginmanager.register(self)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, None, None]:
        started = time.monotonic()
        yield
        if fixturedef.scope != "function":
            self.shared(time.monotonic() - started)

    def passes(self, test: int, following: int | None, shared: Callable[[float], None]) -> bool:
        item, self.shared = self.session.items[test], shared
        after = None if following is None else self.session.items[following]
        item.config.hook.pytest_runtest_protocol(item=item, nextitem=after)
        return not self.session.testsfailed

    def tear_down(self) -> None:
        self.session._setupstate.teardown_exact(None)

    def forget_output(self) -> None:
        capture = self.session.config.pluginmanager.getplugin("capturemanager")
        if capture:
            capture.read_global_capture()
