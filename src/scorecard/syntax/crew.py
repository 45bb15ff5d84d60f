"""Shares files out among worker processes, and replaces a worker that dies."""

import os
import selectors
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress

from msgspec import msgpack, structs

from scorecard.errors import ScorecardError
from scorecard.syntax.limits import skipped
from scorecard.syntax.processes import WorkerProcess
from scorecard.syntax.wire import Job, receive, send


def parse_in_workers(files: Iterator[tuple[str, bytes]], order: Job, most: int) -> Iterator[tuple[str, bytes]]:
    """Each file's path and encoded facts, as they are ready. `most` workers are started, or one for each core."""
    with ExitStack() as cleanup, selectors.DefaultSelector() as busy:

        def hire() -> WorkerProcess:
            return cleanup.enter_context(closing(WorkerProcess()))

        def employ(worker: WorkerProcess, file: tuple[str, bytes] | None) -> None:
            if file:
                worker = worker if worker.exit_code is None else hire()
                _assign(worker, *file, order)
                busy.register(worker.answers, selectors.EVENT_READ, (worker, file[0]))
            elif worker.exit_code is None:
                worker.dismiss()

        for worker in [hire() for _ in range(min(most, _cores()))]:
            employ(worker, next(files, None))
        while busy.get_map():
            upcoming = next(files, None)  # read while the workers parse
            key, _ = busy.select()[0]
            busy.unregister(key.fileobj)
            worker, path = key.data
            answer = receive(worker.answers) or _death(worker, path, order)
            employ(worker, upcoming)
            yield path, answer


def _assign(worker: WorkerProcess, path: str, data: bytes, order: Job) -> None:
    with suppress(BrokenPipeError):  # The missing answer says why.
        send(worker.jobs, structs.replace(order, path=_encodable(path), data=data))


def _encodable(path: str) -> str:
    """A name on disk need not be valid Unicode."""
    return path.encode(errors="replace").decode()


def _death(worker: WorkerProcess, path: str, order: Job) -> bytes:
    code = worker.wait()
    if code >= 0:
        raise ScorecardError(f"the parser could not load what it needs for {path}. Reinstall scorecard-cli.")
    reason = f"took more than {order.seconds:g} s to parse" if code == -signal.SIGPROF else "the parser crashed"
    return msgpack.encode(skipped(_encodable(path), reason))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
