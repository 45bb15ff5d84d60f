"""Times commands side by side. Runs alternate, so that a busy machine slows each alike."""

import resource
import statistics
import subprocess
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    """Medians, in seconds. `cpu` includes child processes."""

    wall: float
    cpu: float


def command(*argv, cwd=None, env=None, ok=(0,)):
    """Something to time: runs `argv`, and stops the benchmark on an exit code outside `ok`."""

    def run():
        done = subprocess.run(list(map(str, argv)), cwd=cwd, env=env, capture_output=True, stdin=subprocess.DEVNULL)
        if done.returncode not in ok:
            raise SystemExit(f"{argv[0]} exited {done.returncode}: {done.stderr.decode(errors='replace')[-2000:]}")

    return run


def side_by_side(contenders, rounds=5, before=lambda: None):
    """Times each callable in `contenders` after one warm-up round; prints and returns a Timing per name.

    `before` runs untimed ahead of every run, for example to clear a cache.
    """
    samples = {name: [] for name in contenders}
    for _ in range(rounds + 1):
        for name, run in contenders.items():
            before()
            samples[name].append(measure(run))
    timings = {name: Timing(*map(statistics.median, zip(*runs[1:], strict=True))) for name, runs in samples.items()}
    for name, timing in timings.items():
        print(f"{name:<32} {timing.wall:7.3f} s wall {timing.cpu:7.3f} s CPU")
    return timings


def measure(run):
    wall, cpu = time.perf_counter(), _cpu_seconds()
    run()
    return time.perf_counter() - wall, _cpu_seconds() - cpu


def _cpu_seconds():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)
