"""Mutants a second beside mutmut, on a Python project: `mutation.py FOLDER PACKAGE_FOLDER [--verify]`.

The active virtual environment must hold mutmut and what the project's tests need. Both work on copies of FOLDER.
`--verify` instead tries each mutant both on the fast path and with a fresh run of the suite, and compares the verdicts.
"""

import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from unittest import mock

from timing import command, side_by_side

from scorecard.analysis import mutation
from scorecard.analysis.pipeline import analyze
from scorecard.analysis.request import Request
from scorecard.config import load_config

SETTINGS = "[mutation]\nmode = 'full'\nmax_mutants = 100000\nbudget_seconds = 3600\n[engines]\nlint = false\n"


def race(ours, package):
    theirs = shutil.copytree(ours, ours.with_name("theirs"), symlinks=True)
    with (theirs / "pyproject.toml").open("a") as settings:
        settings.write(f"\n[tool.mutmut]\nsource_paths = [{json.dumps(package)}]\n")
    report = ours.with_name("card.json")
    contenders = {
        "sc": command(Path(sys.executable).with_name("sc"), "analyze", "--out", report, cwd=ours, ok=(0, 1)),
        "mutmut": command(Path(os.environ["VIRTUAL_ENV"], "bin/mutmut"), "run", cwd=theirs),
    }
    timings = side_by_side(contenders, rounds=1, before=lambda: forget(theirs))
    counts = json.loads(report.read_bytes())["mutation"]
    tried = {"sc": sum(counts[key] for key in ("killed", "survived", "timeout")), "mutmut": tried_by_mutmut(theirs)}
    for name, timing in timings.items():
        print(f"{name}: {tried[name]} mutants, {tried[name] / timing.wall:.1f} a second")


def forget(project):
    shutil.rmtree(project / "mutants", ignore_errors=True)


def tried_by_mutmut(project):
    """5 and 33 stand for a mutant that no test covers, which is not run."""
    reports = (json.loads(path.read_bytes()) for path in (project / "mutants").rglob("*.meta"))
    return sum(code not in (None, 5, 33) for report in reports for code in report["exit_code_by_key"].values())


def verdicts(project, *, fast):
    seen, run_builtin = {}, mutation.run_builtin

    def watched(subject, pack, *rest):
        trial = run_builtin(subject, pack if fast else replace(pack, mutant_server=lambda _: None), *rest)
        seen.update({(mutant.file, mutant.line, mutant.after): mutant.status for mutant in trial.mutants})
        return trial

    with mock.patch.object(mutation, "run_builtin", watched):
        analyze(Request(path=project, budget_seconds=3600), load_config(project))
    return seen


def verify(project):
    fast, plain = verdicts(project, fast=True), verdicts(project, fast=False)
    print(f"fast {dict(Counter(fast.values()))}\nplain {dict(Counter(plain.values()))}")
    for mutant in sorted(mutant for mutant in fast | plain if fast.get(mutant) != plain.get(mutant)):
        print(f"differs: {mutant}: fast {fast.get(mutant)}, plain {plain.get(mutant)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(sys.argv[1], Path(scratch, "ours"), symlinks=True)
        (copy / "analyzer.toml").write_text(SETTINGS)
        verify(copy) if "--verify" in sys.argv else race(copy, sys.argv[2])
