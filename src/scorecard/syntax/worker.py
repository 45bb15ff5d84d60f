"""A process that parses one file at a time, so that a crash or a hang costs only that file."""

import ctypes
import gc
import os
import resource
import signal
import sys
from typing import IO

from msgspec import msgpack

from scorecard.facts import FileFacts
from scorecard.syntax.limits import skipped
from scorecard.syntax.source import parse_source
from scorecard.syntax.wire import Job, receive, send

_PR_SET_PDEATHSIG = 1


def serve(parent: int, jobs: IO[bytes], answers: IO[bytes]) -> None:
    _die_with(parent)
    gc.disable()  # Parsing makes many objects and no cycles.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    while payload := receive(jobs):
        job = msgpack.decode(payload, type=Job)
        # The kernel ends the process, even inside a grammar. It counts CPU time, so a busy machine skips no file.
        signal.setitimer(signal.ITIMER_PROF, job.seconds)
        send(answers, _parse(job))
    signal.setitimer(signal.ITIMER_PROF, 0)
    gc.freeze()  # or Python would collect once more on its way out


def _die_with(parent: int) -> None:
    """Elsewhere than on Linux, an orphan ends when its pipe closes or its time is up."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        sys.exit()


def _parse(job: Job) -> FileFacts:
    try:
        return parse_source(job.path, job.data, job.want, outline=job.outline)
    except (ImportError, OSError):
        raise  # A broken installation is not this file's fault.
    except Exception as error:
        return skipped(job.path, f"the parser failed ({type(error).__name__})")


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.stdin.buffer, sys.stdout.buffer)
