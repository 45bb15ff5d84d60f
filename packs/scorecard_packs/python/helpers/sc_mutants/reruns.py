"""Runs the tests in a fork of a process that has loaded their runner, but none of the project."""

from __future__ import annotations

import gc
import json
import os
import signal
import socket
import time
from contextlib import suppress
from typing import BinaryIO, NoReturn

from .deadlock import hangs
from .forks import SLOWDOWN, SPARE_SECONDS, limit_files
from .swap import Module

_EXIT_CODES = {"passed": 101, "failed": 102, "unclear": 103}
"""None that a crash is likely to give."""


class Reruns:
    def __init__(self, process: int, spare: BinaryIO) -> None:
        self.process = process
        self.spare = spare
        self.started = time.monotonic()
        self.limit = 0.0
        self.sound: dict[tuple[str, ...], bool] = {}
        """Whether the tests of some files pass with no mutant."""

    def set_limit(self) -> None:
        """To be called when this process has been through the whole suite."""
        self.limit = SLOWDOWN * (time.monotonic() - self.started) + SPARE_SECONDS

    def close(self) -> None:
        self.spare.close()
        os.waitpid(self.process, 0)

    def passes_unchanged(self, module: Module, *files: str) -> bool:
        if files not in self.sound:
            with module.as_it_was():
                self.sound[files] = self.run(*files) == "passed"
        return self.sound[files]

    def run(self, *files: str) -> str:
        """Of those test files, or of all if none is named: passed, failed, timeout or unclear."""
        send(self.spare, files)
        child = int(self.spare.readline())
        hung = hangs(child, self.spare, self.limit)
        if hung:
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)
        status = int(self.spare.readline())
        endings = {code: ending for ending, code in _EXIT_CODES.items()}
        return "timeout" if hung else endings.get(os.WEXITSTATUS(status), "unclear")


def keep_spare() -> Reruns | list[str]:
    """Sets aside a copy of this process. Each rerun returns from here too, with the files that it is to run."""
    ours, theirs = (open(end.detach(), "r+b", 0) for end in socket.socketpair())  # noqa: SIM115
    gc.freeze()
    spare = os.fork()
    if spare:
        theirs.close()
        return Reruns(spare, ours)
    ours.close()
    for request in theirs:
        child = os.fork()
        if child == 0:
            theirs.close()
            limit_files()
            return list(json.loads(request))
        send(theirs, child)
        send(theirs, os.waitpid(child, 0)[1])
    os._exit(0)


def end_rerun(ending: str) -> NoReturn:
    os._exit(_EXIT_CODES[ending])


def send(stream: BinaryIO, message: object) -> None:
    stream.write(json.dumps(message).encode() + b"\n")
