"""Only a process that can never go on is taken for deadlocked."""

import math
import subprocess
import sys

import pytest

from scorecard_packs.python.helpers.sc_mutants.deadlock import hangs

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.mark.parametrize(
    ("code", "is_stuck"),
    [
        ("event.wait()", True),
        ("event.wait(0.4)", False),
        ("time.sleep(0.4)", False),
        ("threading.Timer(0.4, event.set).start(); event.wait()", False),
        ("signal.signal(signal.SIGALRM, lambda *_: event.set()); signal.setitimer(0, 0.4); event.wait()", False),
    ],
)
def test_waits(code, is_stuck):
    program = f"import signal, threading, time; event = threading.Event(); {code}"
    with subprocess.Popen([sys.executable, "-S", "-c", program], stdout=subprocess.PIPE) as process:
        try:
            assert hangs(process.pid, process.stdout, math.inf) == is_stuck
        finally:
            process.kill()
