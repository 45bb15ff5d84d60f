"""Runs commands on this machine, each in its own process group."""

import contextlib
import os
import shutil
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

from scorecard.run.runner import Runner
from scorecard.run.stop import Reason, Stop

NOT_FOUND = 127
GRACE_SECONDS = 2

# Is sent the list of live process groups whenever it changes, and kills the last list when its input closes.
# So commands end even if sc is killed with no chance to clean up.
_WATCHDOG = 'while read -r line; do live=$line; done; for group in $live; do kill -s KILL -- "-$group"; done'


class HostRunner(Runner):
    name = "host"

    def __init__(self, root: Path, spool: Path, stop: Stop, env: Mapping[str, str]) -> None:
        super().__init__(root, spool, stop)
        self._mark = f"SC_RUN_{os.urandom(6).hex().upper()}"
        self.env = {**env, "CI": "true", self._mark: "1"}
        self._groups: set[int] = set()
        self._lock = threading.Lock()
        self._watchdog: subprocess.Popen[bytes] | None = None

    def close(self) -> None:
        if self._watchdog:
            self._watchdog.communicate()
            self._kill_strays()

    def groups(self) -> set[int]:
        """The process groups, and sessions, of the commands that are running."""
        with self._lock:
            return set(self._groups)

    def which(self, program: str) -> str | None:
        return shutil.which(program, path=self.env.get("PATH"))

    def _execute(
        self, argv: Sequence[str], cwd: Path, env: Mapping[str, str], stdout: Path, stderr: Path, stop: Stop
    ) -> int:
        # Files, not pipes: a child that outlives its command cannot hold them open against us.
        with stdout.open("wb") as out, stderr.open("wb") as err:
            try:
                process = subprocess.Popen(
                    argv,
                    cwd=cwd,
                    env={**env, "PWD": str(cwd)},
                    stdin=subprocess.DEVNULL,
                    stdout=out,
                    stderr=err,
                    start_new_session=True,
                )
            except OSError as error:
                err.write(os.fsencode(f"{argv[0]}: {error.strerror}\n"))
                return NOT_FOUND
        return self._wait(process, stop)

    def _wait(self, process: subprocess.Popen[bytes], stop: Stop) -> int:
        last_resort = threading.Timer(GRACE_SECONDS, _signal_group, [process.pid, signal.SIGKILL])

        def terminate(_: Reason) -> None:
            _signal_group(process.pid, signal.SIGTERM)
            last_resort.start()

        try:
            self._toggle_watch(process.pid)
            with stop.calling(terminate):
                return process.wait()
        finally:
            last_resort.cancel()
            _signal_group(process.pid, signal.SIGKILL)
            self._toggle_watch(process.pid)

    def _toggle_watch(self, group: int) -> None:
        with self._lock:
            self._groups ^= {group}
            self._watchdog = self._watchdog or subprocess.Popen(
                ["/bin/sh", "-c", _WATCHDOG],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            assert self._watchdog.stdin
            self._watchdog.stdin.write(f"{' '.join(map(str, self._groups))}\n".encode())

    def _kill_strays(self) -> None:
        """Daemons leave their process group, but keep this run's mark in their environment. Linux only."""
        mark = self._mark.encode()
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if mark in (process / "environ").read_bytes():
                    os.kill(int(process.name), signal.SIGKILL)


def _signal_group(group: int, number: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(group, number)
