"""`sc --version` and `sc --help` against a Python that only starts. The target is 3x.

Usage: startup.py
"""

import os
import sys
from pathlib import Path

from timing import command, side_by_side


def main():
    sc = Path(sys.executable).with_name("sc")
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    contenders = {"python": command(sys.executable, "-c", "import json, re", env=env)}
    contenders |= {line: command(sc, *line.split(), env=env) for line in ("--version", "--help", "analyze --help")}
    timings = side_by_side(contenders, rounds=21)
    for name, timing in timings.items():
        print(f"{name:<32} {timing.wall / timings['python'].wall:7.1f}x")


if __name__ == "__main__":
    main()
