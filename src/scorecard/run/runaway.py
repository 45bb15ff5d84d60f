"""Stops commands that take too long, or whose memory or output keeps growing."""

import os
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorecard.run.stop import Stop

_SECONDS_BETWEEN_LOOKS = 0.25
_SPARE_MEMORY = 2**30
_SPARE_OUTPUT = 32 * 2**20


class Leash:
    """Learns from a healthy run what is normal, and holds later runs to twice that and some more."""

    def __init__(self, spool: Path, sessions: Callable[[], Collection[int]]) -> None:
        self._spool = spool
        self._sessions = sessions
        self._memory = self._output = 0

    @contextmanager
    def learning(self) -> Iterator[None]:
        def learn(memory: int, output: int) -> None:
            self._memory, self._output = max(self._memory, memory), max(self._output, output)

        with self._watching(learn):
            yield

    @contextmanager
    def holding(self, stop: Stop) -> Iterator[None]:
        def hold(memory: int, output: int) -> None:
            if memory > 2 * self._memory + _SPARE_MEMORY or output > 2 * self._output + _SPARE_OUTPUT:
                stop.fire("deadline")

        with self._watching(hold):
            yield

    @contextmanager
    def _watching(self, look: Callable[[int, int], None]) -> Iterator[None]:
        done, earlier = threading.Event(), self._written()

        def watch() -> None:
            while not done.wait(_SECONDS_BETWEEN_LOOKS):
                look(_resident_bytes(self._sessions()), self._written() - earlier)

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def _written(self) -> int:
        size = 0
        with suppress(OSError), os.scandir(self._spool) as entries:
            size = sum(entry.stat().st_size for entry in entries if entry.is_file())
        return size


def _resident_bytes(sessions: Collection[int]) -> int:
    """Linux only. A limit on address space would be portable, but V8, Go and the JVM cannot start under one."""
    pages = 0
    for process in filter(str.isdigit, os.listdir("/proc") if os.path.isdir("/proc") else ()):
        with suppress(OSError, IndexError):
            if os.getsid(int(process)) in sessions:
                pages += int(Path("/proc", process, "statm").read_bytes().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE")
