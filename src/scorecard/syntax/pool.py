"""Parses many files in worker processes."""

import os
import selectors
import signal
import stat
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from msgspec import msgpack, structs

from scorecard.errors import ScorecardError
from scorecard.facts import FileFacts
from scorecard.syntax.modules import inherit, possible_declarers
from scorecard.syntax.processes import WorkerProcess
from scorecard.syntax.source import MAX_BYTES, skipped
from scorecard.syntax.wire import Job, receive, send

MAX_SECONDS = 10.0
_MAX_WORKERS = 8
_FILES_WORTH_A_WORKER = 4


def parse_files(
    root: Path, paths: Sequence[str], want: Collection[str] = (), *, outline: bool = False
) -> list[FileFacts]:
    """Facts in the order of `paths`. A file that cannot be read or parsed has `skipped` set.

    `want` and `outline` are as for `parse_source`.
    """
    declarers = [path for path in possible_declarers(paths).difference(paths) if os.path.isfile(root / path)]
    order = Job(want=tuple(want), outline=outline, seconds=MAX_SECONDS)
    facts = inherit(_parse_all([*paths, *declarers], lambda path: _read(root / path), order))
    return [facts[path] for path in paths]


def parse_blobs(blobs: Mapping[str, bytes], want: Collection[str] = ()) -> list[FileFacts]:
    """The same for contents that are not on disk, keyed by path."""
    order = Job(want=tuple(want), outline=False, seconds=MAX_SECONDS)
    facts = inherit(_parse_all(list(blobs), lambda path: blobs[path][: MAX_BYTES + 1], order))
    return [facts[path] for path in blobs]


def _read(file: Path) -> bytes:
    status = file.stat()
    if not stat.S_ISREG(status.st_mode):
        raise OSError(0, "not a regular file")
    with file.open("rb") as stream:
        return stream.read(min(status.st_size, MAX_BYTES + 1))


def _parse_all(paths: Sequence[str], read: Callable[[str], bytes], order: Job) -> dict[str, FileFacts]:
    facts: dict[str, FileFacts] = {}
    jobs = _readable(paths, read, facts)
    with ExitStack() as cleanup, selectors.DefaultSelector() as busy:

        def hire() -> WorkerProcess:
            return cleanup.enter_context(closing(WorkerProcess()))

        def employ(worker: WorkerProcess) -> None:
            if job := next(jobs, None):
                worker = worker if worker.exit_code is None else hire()
                _assign(worker, *job, order)
                busy.register(worker.answers, selectors.EVENT_READ, (worker, job[0]))

        for worker in [hire() for _ in range(_worker_count(len(paths)))]:
            employ(worker)
        while busy.get_map():
            for key, _ in busy.select():
                busy.unregister(key.fileobj)
                worker, path = key.data
                answer = receive(worker.answers) or _death(worker, path)
                employ(worker)
                facts[path] = _decoded(answer, path) if isinstance(answer, bytes) else answer
    return facts


def _assign(worker: WorkerProcess, path: str, data: bytes, order: Job) -> None:
    # A name on disk need not be valid Unicode.
    job = structs.replace(order, path=path.encode(errors="replace").decode(), data=data)
    with suppress(BrokenPipeError):  # The missing answer says why.
        send(worker.jobs, job)


def _decoded(answer: bytes, path: str) -> FileFacts:
    return structs.replace(msgpack.decode(answer, type=FileFacts), path=path)


def _death(worker: WorkerProcess, path: str) -> FileFacts:
    code = worker.wait()
    if code >= 0:
        raise ScorecardError(f"the parser could not load what it needs for {path}. Reinstall scorecard-cli.")
    late = code == -signal.SIGPROF
    return skipped(path, f"took more than {MAX_SECONDS:g} s to parse" if late else "the parser crashed")


def _readable(
    paths: Sequence[str], read: Callable[[str], bytes], failures: dict[str, FileFacts]
) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        try:
            yield path, read(path)
        except OSError as error:
            failures[path] = skipped(path, f"could not be read ({error.strerror})")


def _worker_count(files: int) -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MAX_WORKERS, -(-files // _FILES_WORTH_A_WORKER))
