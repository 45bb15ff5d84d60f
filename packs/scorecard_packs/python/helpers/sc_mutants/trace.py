"""Notes which lines of some files run."""

from __future__ import annotations

import os
import sys
import threading
from types import FrameType
from typing import Any

_NEW_PROCESS = frozenset({"subprocess.Popen", "os.system", "os.fork", "os.forkpty", "os.exec", "os.posix_spawn"})


class Tracer:
    def __init__(self, paths: list[str]) -> None:
        self.lines: dict[str, set[int]] = {path: set() for path in paths}
        self.tracers: dict[str, Any] = {}
        self.blind = False
        """Code may have run unseen: in another process, or under another tracer."""
        sys.addaudithook(self.on_audit)

    def on_audit(self, event: str, arguments: object) -> None:
        if event in _NEW_PROCESS:
            self.blind = True

    def start(self) -> None:
        for lines in self.lines.values():
            lines.clear()
        self.blind = False
        threading.settrace(self.on_call)
        sys.settrace(self.on_call)

    def stop(self) -> None:
        self.blind |= sys.gettrace() != self.on_call or "multiprocessing.popen_spawn_posix" in sys.modules
        sys.settrace(None)
        threading.settrace(None)

    def seen(self) -> frozenset[tuple[str, int]]:
        return frozenset((path, line) for path, lines in self.lines.items() for line in list(lines))

    def on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        name = frame.f_code.co_filename
        if name not in self.tracers:
            self.tracers[name] = self.tracer_for(os.path.realpath(name))
        return self.tracers[name]

    def tracer_for(self, path: str) -> Any:
        if path not in self.lines:
            return None
        record = self.lines[path].add

        def on_line(frame: FrameType, event: str, arg: object) -> Any:
            record(frame.f_lineno)
            return on_line

        return on_line
