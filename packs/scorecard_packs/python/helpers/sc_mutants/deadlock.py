"""Waits for a process, but not for one that can never go on."""

from __future__ import annotations

import select
import signal
import time
from pathlib import Path
from typing import IO

_SECONDS_BETWEEN_LOOKS = 0.1
_FUTEX_PRIVATE = 0x80
_ALWAYS_HANDLED = [signal.Signals[f"SIG{name}"] for name in ("INT", "ILL", "ABRT", "BUS", "FPE", "SEGV", "WINCH")]
"""By Python, its fault handler and readline."""


def hangs(process: int, answers: int | IO[bytes], seconds: float) -> bool:
    """False as soon as there is an answer to read."""
    deadline = time.monotonic() + seconds
    while not select.select([answers], [], [], _SECONDS_BETWEEN_LOOKS)[0]:
        if time.monotonic() > deadline or is_deadlocked(process):
            return True
    return False


def is_deadlocked(process: int) -> bool:
    """Its only thread waits for a lock of its own, with no time limit, and expects no signal. Only Linux tells."""
    try:
        status, call, place, status_after = (
            Path(f"/proc/{process}/{name}").read_text() for name in ("status", "syscall", "wchan", "status")
        )
        _, _, operation, _, time_limit, *_ = (int(number, 0) for number in call.split())
    except (OSError, ValueError):
        return False
    waits_for_ever = "futex" in place and bool(operation & _FUTEX_PRIVATE) and not time_limit
    return waits_for_ever and status == status_after and not may_go_on(status)


def may_go_on(status: str) -> bool:
    facts = dict(line.partition(":")[::2] for line in status.splitlines())
    handled = {number for number in signal.valid_signals() if int(facts["SigCgt"], 16) >> (number - 1) & 1}
    return "sleeping" not in facts["State"] or int(facts["Threads"]) > 1 or not handled.issubset(_ALWAYS_HANDLED)
