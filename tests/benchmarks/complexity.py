"""Times `sc complexity`, start-up included, against `lizard -t 2`.

Usage: python tests/benchmarks/complexity.py FOLDER

Give it a folder that holds only shipped code, since lizard also reads the tests and dependencies that sc leaves out.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import command, side_by_side

BIN = Path(sys.executable).parent


def main(folder):
    sc = [BIN / "sc", "complexity", "--tests", "--format", "json"]
    listing = json.loads(subprocess.run(sc, cwd=folder, capture_output=True, check=True).stdout)
    lines = sum(file["loc"] for file in listing["files"])
    print(f"{len(listing['files']):,} files, {lines:,} lines, {len(listing['functions']):,} functions")
    with tempfile.TemporaryDirectory() as bytecode:
        # Both tools run from compiled bytecode, as they do once installed.
        env = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        ours, theirs = side_by_side(
            {
                "sc complexity": command(*sc, cwd=folder, env=env),
                "lizard -t 2": command(BIN / "lizard", "-t", "2", ".", cwd=folder, env=env, ok=(0, 1)),
            }
        ).values()
    print(f"sc is {theirs.wall / ours.wall:.1f}x as fast by the clock, {theirs.cpu / ours.cpu:.1f}x by CPU time")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
