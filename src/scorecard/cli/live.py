"""Shows the running steps on stderr: one live line on a terminal, an occasional line in a log."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from scorecard.progress import Progress, silent
from scorecard.text import printable

_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
_CLEAR_LINE = "\r\x1b[K"
_TERMINAL_SECONDS = 0.1
_LOG_SECONDS = 10


@contextmanager
def live_progress(quiet: bool = False) -> Iterator[Progress]:
    if quiet:
        yield silent
        return
    display = _Display(sys.stderr.isatty() and os.environ.get("TERM") != "dumb")
    painter = threading.Thread(target=display.paint_until_done, daemon=True)
    painter.start()
    try:
        yield display.step
    finally:
        display.done.set()
        painter.join()


class _Display:
    def __init__(self, terminal: bool) -> None:
        self.done = threading.Event()
        self._terminal = terminal
        self._running: dict[object, tuple[str, float]] = {}

    @contextmanager
    def step(self, label: str) -> Iterator[None]:
        key = object()
        self._running[key] = (printable(label), time.monotonic())
        try:
            yield
        finally:
            del self._running[key]

    def paint_until_done(self) -> None:
        with suppress(OSError):
            while not self.done.wait(_TERMINAL_SECONDS if self._terminal else _LOG_SECONDS):
                print(self._frame(), end="", file=sys.stderr, flush=True)
            print(_CLEAR_LINE if self._terminal else "", end="", file=sys.stderr, flush=True)

    def _frame(self) -> str:
        now = time.monotonic()
        steps = " · ".join(f"{label} {now - since:.0f}s" for label, since in self._running.copy().values())
        if not self._terminal:
            return f"sc: running {steps}\n" if steps else ""
        width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        return _CLEAR_LINE + f"{_SPINNER[int(now * 10) % len(_SPINNER)]} {steps}"[: width - 1]
