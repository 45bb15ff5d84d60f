"""What it takes to run commands somewhere."""

import itertools
import re
import shutil
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from scorecard.errors import ScorecardError
from scorecard.pack import Output
from scorecard.run.stop import Stop
from scorecard.text import without_colour

_TAIL_BYTES = 16_384
_TAIL_LINES = 40
_LEAST_ROOM = 1 << 20


class Runner(ABC):
    name: Literal["host", "container"]
    env: Mapping[str, str]
    """What every command starts with."""

    def __init__(self, root: Path, spool: Path, stop: Stop) -> None:
        self.root = root
        self._spool = spool
        self._stop = stop
        self._numbers = itertools.count()
        self._answers: dict[tuple[str, ...], str | None] = {}
        self._asking: dict[tuple[str, ...], threading.Lock] = {}

    @abstractmethod
    def which(self, program: str) -> str | None: ...

    @abstractmethod
    def _execute(
        self, argv: Sequence[str], cwd: Path, env: Mapping[str, str], stdout: Path, stderr: Path, stop: Stop
    ) -> int:
        """Runs a command to its end, or until `stop` fires, and leaves none of its processes behind."""

    def adopt(self, folder: Path) -> None:  # noqa: B027 (the host sees every file)
        """Lets commands read what a pack has linked into `folder` from elsewhere on this machine."""

    def run(self, argv: Sequence[str], cwd: Path, env: Mapping[str, str], stop: Stop) -> Output:
        """`env` is added to the runner's own. If `stop` has fired by the end, the output is incomplete."""
        stem = f"{self.name}-{next(self._numbers)}"
        stdout, stderr = self._spool / f"{stem}.out", self._spool / f"{stem}.err"
        exit_code = self._execute(argv, cwd, {**self.env, **env}, stdout, stderr, stop)
        disk = shutil.disk_usage(self._spool)  # Some virtual disks report no size at all.
        if disk.total and disk.free < _LEAST_ROOM:  # Lost output would read as failed or uncovered tests.
            raise ScorecardError(f"the disk that holds {self._spool.parent} is full. Make room, or set TMPDIR.")
        return Output(exit_code, stdout, stderr)

    def without_scratch(self, text: str) -> str:
        """Each stage's private folder has a random name, which would make equal runs report differently."""
        return re.sub(rf"{re.escape(str(self._spool))}/\w+", "$TMP", text)

    def ask(self, *argv: str) -> str | None:
        """The output of a quick query, or None if it fails. Each is run once, however many stages ask."""
        with self._asking.setdefault(argv, threading.Lock()):
            if argv not in self._answers:
                output = self.run(argv, self.root, {}, self._stop)
                answer = _read(output.stdout) or _read(output.stderr)  # some tools print their version to stderr
                self._answers[argv] = answer if output.exit_code == 0 else None
            return self._answers[argv]


def _read(stream: Path) -> str:
    return stream.read_text(encoding="utf-8", errors="replace").strip()


def tail(output: Output) -> str:
    """The last lines of each stream. A cut line is dropped whole: half a secret could not be masked."""
    lines = []
    for stream in (output.stdout, output.stderr):
        with stream.open("rb") as file:
            if stream.stat().st_size > _TAIL_BYTES:
                file.seek(-_TAIL_BYTES, 2)
                file.readline()
            lines += file.read().decode(errors="replace").rstrip().split("\n")[-_TAIL_LINES:]
    return without_colour("\n".join(lines)).strip("\n")
