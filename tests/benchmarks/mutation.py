"""Mutants a second beside mutmut, on a Python project: `mutation.py FOLDER PACKAGE_FOLDER`.

The active virtual environment must hold mutmut, pytest-cov and what the project's tests need.
Both tools work on copies of FOLDER.
`mutation.py FOLDER --verify` instead tries each mutant on the fast path and with a fresh run of the suite.
"""

import ctypes
import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from timing import command, measure

sys.path.append(str(Path(__file__).parents[1]))

from mutation_support import verdicts

PR_SET_CHILD_SUBREAPER = 36
SETTINGS = "[mutation]\nmode = 'full'\nmax_mutants = 100000\nbudget_seconds = 3600\n[engines]\nlint = false\n"


def race(ours, package):
    """One whole command each, from a clean copy: start-up and the first run of the tests count."""
    theirs = shutil.copytree(ours, ours.with_name("theirs"), symlinks=True)
    others = sorted({path.name for path in theirs.iterdir()} - {".git", Path(package).parts[0]})
    options = {"source_paths": [package], "also_copy": others, "pytest_add_cli_args": ["--no-cov"]}
    with (theirs / "pyproject.toml").open("a") as settings:
        settings.write(
            "\n[tool.mutmut]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in options.items())
        )
    (ours / "analyzer.toml").write_text(SETTINGS)
    report = ours.with_name("card.json")
    sc = measure_all(command(Path(sys.executable).with_name("sc"), "analyze", "--out", report, cwd=ours, ok=(0, 1)))
    counts = json.loads(report.read_bytes())["mutation"]
    show("sc", sum(counts[key] for key in ("killed", "survived", "timeout")), *sc)
    mutmut = measure_all(command(Path(os.environ["VIRTUAL_ENV"], "bin/mutmut"), "run", cwd=theirs))
    show("mutmut", tried_by_mutmut(theirs), *mutmut)


def measure_all(run):
    """Adopts the processes that outlive their parents, or their CPU time would not count. Linux only."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def run_and_wait():
        run()
        with suppress(ChildProcessError):
            while True:
                os.wait()

    return measure(run_and_wait)


def show(name, tried, wall, cpu):
    print(f"{name}: {tried} mutants in {wall:.1f} s, {tried / wall:.1f} a second; {1000 * cpu / tried:.0f} ms CPU each")


def tried_by_mutmut(project):
    """5 and 33 stand for a mutant that no test covers, which is not run."""
    reports = (json.loads(path.read_bytes()) for path in (project / "mutants").rglob("*.meta"))
    return sum(code not in (None, 5, 33) for report in reports for code in report["exit_code_by_key"].values())


def verify(project):
    (fast, fresh), (plain, _) = verdicts(project, fast=True), verdicts(project, fast=False)
    print(f"fast {dict(Counter(fast.values()))}, {fresh} by a fresh run\nplain {dict(Counter(plain.values()))}")
    for mutant in sorted(mutant for mutant in fast | plain if fast.get(mutant) != plain.get(mutant)):
        print(f"differs: {mutant}: fast {fast.get(mutant)}, plain {plain.get(mutant)}")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(sys.argv[1], Path(scratch, "ours"), symlinks=True, ignore=shutil.ignore_patterns(".sc"))
        verify(copy) if "--verify" in sys.argv else race(copy, sys.argv[2])
