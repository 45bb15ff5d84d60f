"""The built-in mutator's rate beside cargo-mutants or Stryker: `mutation_tools.py FOLDER FILE`.

FOLDER is a Rust project, or a Node project with Stryker installed and set up. Each side mutates FILE in a copy of it,
on every core. The times are of the whole command, so they include the first build and the first run of the tests.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from timing import command, side_by_side

from scorecard.formats.mutants import read_mutants

SETTINGS = "[mutation]\nmode = 'full'\ntool = 'builtin'\nmax_mutants = 100000\nbudget_seconds = 3600\n"
TRIED = ("killed", "survived", "timeout", "unviable")


def rival(project, file):
    """Its name, its command and its report."""
    if (project / "Cargo.toml").exists():
        argv = ["cargo", "mutants", "--file", file, "--jobs", os.cpu_count()]
        return "cargo-mutants", command(*argv, cwd=project, ok=(0, 2, 3)), project / "mutants.out/outcomes.json"
    argv = [project / "node_modules/.bin/stryker", "run", "--mutate", file, "--reporters", "json"]
    run = command(*argv, "--concurrency", os.cpu_count(), cwd=project)
    return "Stryker", run, project / "reports/mutation/mutation.json"


def race(source, file, scratch):
    ours, theirs = (shutil.copytree(source, scratch / name, symlinks=True) for name in ("ours", "theirs"))
    (scratch / "analyzer.toml").write_text(SETTINGS)
    (scratch / "paths").write_text(file)
    options = ["--config", scratch / "analyzer.toml", "--paths", scratch / "paths", "--skip", "lint"]
    sc = [Path(sys.executable).with_name("sc"), "analyze", *options, "--out", scratch / "card.json"]
    name, run, report = rival(theirs, file)
    timings = side_by_side({"sc": command(*sc, cwd=ours, ok=(0, 1)), name: run}, rounds=1)
    counts = json.loads((scratch / "card.json").read_bytes())["mutation"]
    tried = {"sc": sum(counts[key] for key in TRIED), name: sum(one.status in TRIED for one in read_mutants(report))}
    for name, timing in timings.items():
        count = tried[name]
        print(f"{name}: {count} mutants, {count / timing.wall:.2f} a second, {count / timing.cpu:.2f} a CPU second")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        race(Path(sys.argv[1]), sys.argv[2], Path(folder))
