"""Parsing in worker processes, both forked (no other thread) and spawned."""

import os
import signal
import subprocess
import sys
import textwrap
import threading
import time

import pytest

from scorecard.errors import ScorecardError
from scorecard.syntax import parse_blobs, parse_files, parse_source, pool, worker
from support import alive

GOOD = b"def f(a):\n    return a or 1  # why\n"
SLOW = b"def f():\n    a\n" + b"    # comment\n" * 100_000 + b"    b\n"
CALLER = """
    import signal, sys, threading, time
    from scorecard.syntax import parse_blobs
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.argv[1] == "spawned":
        threading.Thread(target=time.sleep, args=(60,), daemon=True).start()
    print([len(facts.functions) for facts in parse_blobs({"a.py": sys.stdin.buffer.read()})])
"""


@pytest.fixture(params=["forked", "spawned"])
def start(request, monkeypatch):
    monkeypatch.setattr("scorecard.syntax.processes._can_fork", lambda: request.param == "forked")
    return request.param


def test_results_keep_their_order_and_each_bad_file_is_one_skip(tmp_path, start):
    names = [f"é {n}.py" for n in range(12)] + [os.fsdecode(b"\xff.py")]
    for name in names:
        (tmp_path / name).write_bytes(GOOD)
    (tmp_path / "huge.py").write_bytes(GOOD * 70_000)
    os.mkfifo(tmp_path / "pipe.py")
    huge, pipe, gone, *good = parse_files(tmp_path, ["huge.py", "pipe.py", "gone.py", *names], want={"comments"})
    assert good == [parse_source(name, GOOD, want={"comments"}) for name in names]
    assert "2 MiB" in huge.skipped and "regular file" in pipe.skipped and "No such file" in gone.skipped
    assert parse_files(tmp_path, []) == []


def test_a_late_worker_is_replaced(monkeypatch, start):
    monkeypatch.setattr(pool, "MAX_SECONDS", 0.25)
    slow, good = parse_blobs({"slow.py": SLOW, "good.py": GOOD})
    assert (slow.skipped, good.functions[0].cc) == ("took more than 0.25 s to parse", 2)


@pytest.mark.parametrize("start", ["forked"], indirect=True)
def test_crashes_cost_one_file_but_a_broken_installation_stops_the_run(monkeypatch, start):
    def parse(path, *args, **kwargs):
        if path == "crash.py":
            os.kill(os.getpid(), signal.SIGKILL)
        if error := {"bug.py": IndexError, "grammar.py": ImportError}.get(path):
            raise error
        return parse_source(path, *args, **kwargs)

    monkeypatch.setattr(worker, "parse_source", parse)
    results = parse_blobs(dict.fromkeys(["crash.py", "bug.py", "good.py"], GOOD))
    assert [facts.skipped for facts in results] == ["the parser crashed", "the parser failed (IndexError)", None]
    with pytest.raises(ScorecardError, match="Reinstall"):
        parse_blobs({"grammar.py": GOOD})


def test_the_callers_folder_is_not_imported_from(tmp_path, monkeypatch):
    (tmp_path / "msgspec.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", ".")
    results = []
    thread = threading.Thread(target=lambda: results.extend(parse_blobs({"a.py": GOOD})))
    thread.start()
    thread.join()
    assert [facts.functions[0].cc for facts in results] == [2]


def eventually(condition):
    for _ in range(200):
        if result := condition():
            return result
        time.sleep(0.05)
    return condition()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("start", ["forked", "spawned"])
def test_no_worker_outlives_its_parent(start, ending):
    argv = [sys.executable, "-c", textwrap.dedent(CALLER), start]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdin.write(SLOW)
        parent.stdin.close()
        children = ["ps", "-o", "pid=", "--ppid", str(parent.pid)]
        (pid,) = eventually(lambda: subprocess.run(children, capture_output=True, text=True).stdout.split())
        parent.send_signal(ending)
    assert eventually(lambda: not alive(pid))
