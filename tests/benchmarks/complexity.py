"""Times `sc complexity`, start-up included, with no cache and with a warm one, against `lizard -t 2`.

Usage: python tests/benchmarks/complexity.py FOLDER [ROUNDS]

Give it a folder that holds only shipped code, since lizard also reads the tests and dependencies that sc leaves out.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import command, side_by_side

BIN = Path(sys.executable).parent


def main(folder, rounds=5):
    sc = [BIN / "sc", "complexity", "--tests", "--format", "json"]
    listing = json.loads(subprocess.run(sc, cwd=folder, capture_output=True, check=True).stdout)
    lines = sum(file["loc"] for file in listing["files"])
    print(f"{len(listing['files']):,} files, {lines:,} lines, {len(listing['functions']):,} functions")
    with tempfile.TemporaryDirectory() as bytecode:
        # Both tools run from compiled bytecode, as they do once installed.
        env = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        again = command(*sc, cwd=folder, env=env)

        def afresh():
            shutil.rmtree(folder / ".sc" / "facts", ignore_errors=True)
            again()

        lizard = command(BIN / "lizard", "-t", "2", ".", cwd=folder, env=env, ok=(0, 1))
        timings = side_by_side({"sc, no cache": afresh, "sc, warm cache": again, "lizard -t 2": lizard}, rounds)
    theirs = timings.pop("lizard -t 2")
    for name, ours in timings.items():
        print(f"{name}: {theirs.wall / ours.wall:.1f}x as fast by the clock, {theirs.cpu / ours.cpu:.1f}x by CPU time")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
