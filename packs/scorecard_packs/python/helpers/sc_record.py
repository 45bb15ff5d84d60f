"""Records the lines that this process runs, and sees to it that its children do too."""

from __future__ import annotations

import atexit
import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any

HERE = os.path.dirname(os.path.abspath(__file__))
STAGE = os.path.dirname(HERE)
SETTINGS = os.path.join(STAGE, "recording.ini")


def start() -> None:
    try:
        save, tracers = start_coverage()
    except Exception:  # This interpreter has no coverage.py, and is too old for the lent one.
        tracers = [Tracer()]
        save = tracers[0].start()
    if os.path.exists(os.path.join(STAGE, "watched.json")):
        save = with_calls(save, tracers)
    follow_subprocesses()
    os.register_at_fork(after_in_child=lambda: save_on_sudden_exit(save))
    if "--multiprocessing-fork" in sys.argv:
        save_on_sudden_exit(save)


def with_calls(save_lines: Callable[[], None], tracers: list[Any]) -> Callable[[], None]:
    save_calls = __import__("sc_calls").Calls(STAGE).start(tracers)

    def save() -> None:
        save_lines()
        save_calls()

    return save


def start_coverage() -> tuple[Callable[[], None], list[Any]]:
    """How to save, and the tracers, with the collector that makes one for each new thread."""
    lent = [os.path.join(STAGE, "lent")] if sys.version_info[:2] >= (3, 11) else []
    original = sys.path[:]
    sys.path += lent
    try:
        import coverage
    finally:
        sys.path[:] = original
    coverage.process_startup()  # Does nothing if coverage.py's own start-up hook came first.
    measurement = vars(coverage.process_startup)["coverage"]
    # coverage.py gives up saving this measurement if the tests make one of their own.
    atexit.register(lambda: measurement._auto_save or measurement.save())
    return measurement.save, [measurement._collector, *measurement._collector.tracers]


class Tracer:
    """Does coverage.py's recording where that cannot be imported."""

    def __init__(self) -> None:
        import configparser
        import fnmatch
        import re

        settings = configparser.RawConfigParser()
        settings.read(SETTINGS, encoding="utf-8")
        self.included = re.compile("|".join(map(fnmatch.translate, settings["run"]["include"].split(", "))))
        self.lines: dict[str, set[int]] = {}
        self.tracers: dict[str, Any] = {}
        self.should_start_context: Callable[[FrameType], None] | None = None

    def start(self) -> Callable[[], None]:
        threading.settrace(self.on_call)
        sys.settrace(self.on_call)
        atexit.register(self.save)
        return self.save

    def on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        if self.should_start_context:
            self.should_start_context(frame)
        name = frame.f_code.co_filename
        if name not in self.tracers:
            self.tracers[name] = None
            self.tracers[name] = self.tracer_for(os.path.realpath(name))
        return self.tracers[name]

    def tracer_for(self, path: str) -> Any:
        if "/site-packages/" in path or not self.included.match(path):
            return None
        record = self.lines.setdefault(path, set()).add

        def on_line(frame: FrameType, event: str, arg: object) -> Any:
            if event == "line":
                record(frame.f_lineno)
            return on_line

        return on_line

    def save(self) -> None:
        import json

        hits = json.dumps({path: list(lines) for path, lines in list(self.lines.items())})
        with contextlib.suppress(OSError), open(f"{STAGE}/hits/{os.urandom(8).hex()}.json", "w") as record:
            record.write(hits)


def follow_subprocesses() -> None:
    """Tests often give a child this environment with another PYTHONPATH, which would hide these helpers from it."""
    import functools

    create = subprocess.Popen.__init__

    @functools.wraps(create)
    def create_measured(*args: Any, **kwargs: Any) -> None:
        env = kwargs.get("env")
        if env and env.get("COVERAGE_PROCESS_START") == SETTINGS and HERE not in str(env.get("PYTHONPATH")):
            path = os.pathsep.join(map(os.fsdecode, filter(None, [HERE, env.get("PYTHONPATH")])))
            kwargs["env"] = {**env, "PYTHONPATH": path}
        create(*args, **kwargs)

    subprocess.Popen.__init__ = create_measured  # type: ignore[method-assign]


def save_on_sudden_exit(save: Callable[[], None]) -> None:
    """Forked children skip exit handlers, and a pool ends its workers with SIGTERM."""
    leave = os._exit

    def hold_sigterm() -> None:
        with contextlib.suppress(ValueError):  # Only the main thread may.
            signal.signal(signal.SIGTERM, signal.SIG_IGN)

    def save_undisturbed() -> None:
        hold_sigterm()
        with contextlib.suppress(Exception):
            save()

    def save_and_leave(status: int) -> None:
        save_undisturbed()
        leave(status)

    def save_and_die(number: int, frame: object) -> None:
        save_undisturbed()
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)

    os._exit = save_and_leave  # type: ignore[assignment]
    atexit.register(hold_sigterm)
    is_worker = "--multiprocessing-fork" in sys.argv or "multiprocessing.process" in sys.modules
    if is_worker and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, save_and_die)
