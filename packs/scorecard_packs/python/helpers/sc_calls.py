"""Records which functions this process enters, in the files where lines alone cannot tell."""

from __future__ import annotations

import atexit
import contextlib
import json
import os
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

_SPARE_TOOL_IDS = (4, 3)


class Calls:
    def __init__(self, stage: str) -> None:
        with open(os.path.join(stage, "watched.json"), "rb") as listing:
            self.entered: dict[str, dict[int, CodeType]] = {path: {} for path in json.load(listing)}
        self.folder = os.path.join(stage, "calls")
        self.by_name: dict[str, dict[int, CodeType] | None] = {}

    def start(self, tracers: list[Any]) -> Callable[[], None]:
        """Before Python 3.12 it rides on the tracers, through the hook for coverage.py's dynamic contexts."""
        if monitoring := getattr(sys, "monitoring", None):
            self.monitor(monitoring)
        else:
            for tracer in tracers:
                tracer.should_start_context = self.on_call
        atexit.register(self.save)
        return self.save

    def monitor(self, monitoring: Any) -> None:
        def on_start(code: CodeType, offset: int) -> object:
            self.enter(code)
            return monitoring.DISABLE

        tool = next(tool for tool in _SPARE_TOOL_IDS if monitoring.get_tool(tool) is None)
        monitoring.use_tool_id(tool, "sc")
        monitoring.register_callback(tool, monitoring.events.PY_START, on_start)
        monitoring.set_events(tool, monitoring.events.PY_START)

    def on_call(self, frame: FrameType) -> None:
        if self.by_name.get(frame.f_code.co_filename, self) is not None:
            self.enter(frame.f_code)

    def enter(self, code: CodeType) -> None:
        name = code.co_filename
        if name not in self.by_name:
            self.by_name[name] = None
            with contextlib.suppress(Exception):  # A test may have replaced the file system.
                self.by_name[name] = self.entered.get(os.path.realpath(name))
        entered = self.by_name[name]
        if entered is not None:
            entered[id(code)] = code

    def save(self) -> None:
        calls = {path: list(map(describe, list(codes.values()))) for path, codes in self.entered.items()}
        with contextlib.suppress(OSError), open(f"{self.folder}/{os.urandom(8).hex()}.json", "w") as record:
            record.write(json.dumps(calls))


def describe(code: CodeType) -> tuple[int, str, tuple[int, int] | None]:
    """Its first line, its name and, from Python 3.11, a position in its body."""
    spans: Any = getattr(code, "co_positions", tuple)()
    inside = ((line, column) for line, _, column, end in spans if end)
    return code.co_firstlineno, code.co_name, next(inside, None)
