"""Ends running commands: at the deadline, on Ctrl-C, or when their result is no longer wanted."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

Reason = Literal["deadline", "blocked", "interrupted"]


class Stop:
    def __init__(self) -> None:
        self.reason: Reason | None = None
        self._lock = threading.Lock()
        self._listeners: list[Callable[[Reason], None]] = []

    def fire(self, reason: Reason) -> None:
        with self._lock:
            if self.reason:
                return
            self.reason = reason
            listeners = list(self._listeners)
        for listener in listeners:
            listener(reason)

    @contextmanager
    def calling(self, listener: Callable[[Reason], None]) -> Iterator[None]:
        """Calls `listener` if this fires during the block, or has fired before it."""
        with self._lock:
            self._listeners.append(listener)
            fired = self.reason
        try:
            if fired:
                listener(fired)
            yield
        finally:
            with self._lock:
                self._listeners.remove(listener)

    @contextmanager
    def child(self, seconds: float | None = None) -> Iterator["Stop"]:
        """A stop that fires with this one, after `seconds`, or when the block is left."""
        child = Stop()
        timer = threading.Timer(seconds or 0, child.fire, ["deadline"])
        if seconds is not None:
            timer.start()
        try:
            with self.calling(child.fire):
                yield child
        finally:
            timer.cancel()
            child.fire("interrupted")
