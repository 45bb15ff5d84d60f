"""A process that answers the server's jobs, one at a time, in the project's folder."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NoReturn

import msgspec

from scorecard.agent.mcp.catalog import answer
from scorecard.agent.mcp.project import Project, masked
from scorecard.agent.mcp.wire import Job, Reply, Running, line

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
_WATCH_SECONDS = 0.5


class _Channel:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._lock = threading.Lock()
        self._steps: list[str] = []

    def send(self, message: Running | Reply) -> None:
        with self._lock, suppress(BrokenPipeError):  # the server has gone, which `_watching` acts on
            self._stream.write(line(message))
            self._stream.flush()

    @contextmanager
    def step(self, label: str) -> Iterator[None]:
        self._steps.append(label := masked(label))
        try:
            self.send(Running(tuple(self._steps)))
            yield
        finally:
            self._steps.remove(label)
            self.send(Running(tuple(self._steps)))


def main() -> None:
    server = os.getppid()
    jobs, channel = os.fdopen(os.dup(0), "rb"), _Channel(os.fdopen(os.dup(1), "wb"))
    # Whatever a pack or a child process reads or prints, it is not these two streams.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for number in _STOP_SIGNALS:
        signal.signal(number, _stop)
    for text in jobs:
        with _watching(server):
            reply = answer(msgspec.json.decode(text, type=Job), Project(Path.cwd(), channel.step))
        channel.send(reply)


def _stop(number: int, _frame: object) -> NoReturn:
    """Unwinds as Ctrl-C does in `sc`: commands end, scratch files go, and no scorecard is saved."""
    signal.setitimer(signal.ITIMER_REAL, 0)
    for other in _STOP_SIGNALS:
        signal.signal(other, lambda *_: None)
    gc.freeze()  # the server waits for this process, and need not wait for a last collection
    sys.exit(128 + number)


@contextmanager
def _watching(server: int) -> Iterator[None]:
    """Stops if the server is killed. A timer, since with a second thread the parser could not fork."""
    signal.signal(signal.SIGALRM, lambda number, frame: os.getppid() == server or _stop(number, frame))
    signal.setitimer(signal.ITIMER_REAL, _WATCH_SECONDS, _WATCH_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


if __name__ == "__main__":
    main()
