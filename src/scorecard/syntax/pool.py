"""Parses many files in worker processes."""

import os
import selectors
import signal
import stat
import subprocess
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, cast

from msgspec import msgpack, structs

from scorecard.errors import ScorecardError
from scorecard.facts import FileFacts
from scorecard.syntax.modules import inherit, possible_declarers
from scorecard.syntax.source import MAX_BYTES, skipped
from scorecard.syntax.wire import Job, receive, send

MAX_SECONDS = 10.0
_MAX_WORKERS = 8
_FILES_WORTH_A_WORKER = 4


def parse_files(root: Path, paths: Sequence[str], want: Collection[str] = ()) -> list[FileFacts]:
    """Facts in the order of `paths`. A file that cannot be read or parsed has `skipped` set.

    `want` names the extractors to run.
    """
    declarers = [path for path in possible_declarers(paths).difference(paths) if os.path.isfile(root / path)]
    facts = inherit(_parse_all([*paths, *declarers], lambda path: _read(root / path), want))
    return [facts[path] for path in paths]


def parse_blobs(blobs: Mapping[str, bytes], want: Collection[str] = ()) -> list[FileFacts]:
    """The same for contents that are not on disk, keyed by path."""
    facts = inherit(_parse_all(list(blobs), lambda path: blobs[path][: MAX_BYTES + 1], want))
    return [facts[path] for path in blobs]


def _read(file: Path) -> bytes:
    if not stat.S_ISREG(file.stat().st_mode):
        raise OSError(0, "not a regular file")
    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


class _Worker:
    def __init__(self) -> None:
        # The caller's folder may hold anything: -P and another folder keep it off the import path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "scorecard.syntax.worker", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=os.sep,
            process_group=0,
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self.answers = cast(IO[bytes], self._process.stdout)
        self._path = ""

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    def start(self, path: str, data: bytes, want: Collection[str]) -> None:
        self._path = path
        # A name on disk need not be valid Unicode.
        job = Job(path.encode(errors="replace").decode(), data, tuple(want), MAX_SECONDS)
        with suppress(BrokenPipeError):  # `finish` says why.
            send(self._jobs, job)

    def finish(self) -> FileFacts:
        if payload := receive(self.answers):
            return structs.replace(msgpack.decode(payload, type=FileFacts), path=self._path)
        code = self._process.wait()
        if code >= 0:
            raise ScorecardError(f"The parser process stopped with exit code {code}. Reinstall scorecard-cli.")
        late = code == -signal.SIGPROF
        return skipped(self._path, f"took more than {MAX_SECONDS:g} s to parse" if late else "the parser crashed")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self.answers.close()
        with suppress(BrokenPipeError):
            self._jobs.close()


def _parse_all(paths: Sequence[str], read: Callable[[str], bytes], want: Collection[str]) -> dict[str, FileFacts]:
    facts: dict[str, FileFacts] = {}
    jobs = _readable(paths, read, facts)
    with ExitStack() as cleanup, selectors.DefaultSelector() as busy:

        def hire() -> _Worker:
            worker = _Worker()
            cleanup.callback(worker.close)
            return worker

        def employ(worker: _Worker) -> None:
            if job := next(jobs, None):
                worker = worker if worker.alive else hire()
                worker.start(*job, want)
                busy.register(worker.answers, selectors.EVENT_READ, worker)

        for worker in [hire() for _ in range(_worker_count(len(paths)))]:
            employ(worker)
        while busy.get_map():
            for key, _ in busy.select():
                busy.unregister(key.fileobj)
                result = key.data.finish()
                facts[result.path] = result
                employ(key.data)
    return facts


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
