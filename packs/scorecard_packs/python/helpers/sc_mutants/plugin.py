"""The fast path for pytest, as a plugin."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator
from typing import Any

import pytest

from .server import serve


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: Any) -> Generator[None, None, None]:
    """pytest-xdist would take the tests elsewhere."""
    if hasattr(config.option, "numprocesses"):
        config.option.numprocesses, config.option.dist, config.option.tx = 0, "no", []
    yield


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: Any) -> bool:
    if not session.testsfailed:
        serve(Items(session))
    return True


class Items:
    def __init__(self, session: Any) -> None:
        self.session = session
        self.files = [item.nodeid.partition("::")[0] for item in session.items]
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
        # Describing a failure, or finding a test's line, takes longer than most tests.
        item.repr_failure = item._repr_failure_py = lambda *args, **kwargs: ""
        item.location = (self.files[test], 0, item.name)
        after = None if following is None else self.session.items[following]
        item.config.hook.pytest_runtest_protocol(item=item, nextitem=after)
        return not self.session.testsfailed

    def tear_down(self) -> None:
        self.session._setupstate.teardown_exact(None)

    def forget_output(self) -> None:
        capture = self.session.config.pluginmanager.getplugin("capturemanager")
        if capture:
            capture.read_global_capture()
