"""Starts worker processes."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import NoReturn

from scorecard.syntax.wire import send_end
from scorecard.syntax.worker import serve

# The caller's folder may hold anything. -P keeps it off the import path, and so does leaving it before a relative
# PYTHONPATH is resolved.
_COMMAND = [sys.executable, "-P", "-X", "utf8", "-m", "scorecard.syntax.worker"]


class WorkerProcess:
    """In a process group of its own, so that Ctrl-C reaches the parent only and is not mistaken for a crash."""

    def __init__(self) -> None:
        (job_reader, job_writer), (answer_reader, answer_writer) = os.pipe(), os.pipe()
        self.jobs, self.answers = os.fdopen(job_writer, "wb"), os.fdopen(answer_reader, "rb")
        self.exit_code: int | None = None
        self._dismissed = False
        try:
            self._start(job_reader, answer_writer)
        finally:
            os.close(job_reader)
            os.close(answer_writer)

    def _start(self, jobs: int, answers: int) -> None:
        self._spawned = None
        if _can_fork():
            parent = os.getpid()
            self._pid = os.fork() or _serve_in_fork(parent, jobs, answers)
            return

        self._spawned = subprocess.Popen(
            [*_COMMAND, str(os.getpid())],
            stdin=jobs,
            stdout=answers,
            stderr=subprocess.DEVNULL,
            cwd=os.sep,
            process_group=0,
        )
        self._pid = self._spawned.pid

    def wait(self) -> int:
        if self._spawned:
            self.exit_code = self._spawned.wait()
        else:
            self.exit_code = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        return self.exit_code

    def dismiss(self) -> None:
        """Lets an idle worker leave by itself while the others finish, so that a coverage tool can save its data."""
        with suppress(BrokenPipeError):
            send_end(self.jobs)
            self._dismissed = True

    def close(self) -> None:
        if self.exit_code is None:
            if not self._dismissed:
                os.kill(self._pid, signal.SIGKILL)
            self.wait()
        self.answers.close()
        with suppress(BrokenPipeError):
            self.jobs.close()


def _can_fork() -> bool:
    """A fork saves starting Python again, but would inherit any lock that another thread holds."""
    try:
        return len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


def _serve_in_fork(parent: int, jobs: int, answers: int) -> NoReturn:
    try:
        os.setpgid(0, 0)
        os.chdir(os.sep)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        serve(parent, os.fdopen(jobs, "rb"), os.fdopen(answers, "wb"))
    finally:
        os._exit(1)  # Never back into the caller's code or its exit handlers.
