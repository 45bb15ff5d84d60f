"""`sc analyze` against the same Node suite under its usual coverage tool alone. The target is 1.1x + 0.5 s.

Usage: analyze_node.py FOLDER COMMAND...

COMMAND runs the suite under coverage, such as `npx c8 npm test`.
"""

import os
import sys
from pathlib import Path

from timing import command, side_by_side


def main(folder, *suite):
    options = {"cwd": folder, "env": os.environ | {"CI": "true"}, "ok": (0, 1)}
    analyze = (Path(sys.executable).with_name("sc"), "analyze")
    contenders = {
        "suite under coverage": command(*suite, **options),
        "sc analyze, no compile or lint": command(*analyze, "--skip", "compile,lint", **options),
        "sc analyze": command(*analyze, **options),
    }
    timings = side_by_side(contenders, rounds=3)
    print(f"{'target':<32} {1.1 * timings['suite under coverage'].wall + 0.5:7.3f} s wall")


if __name__ == "__main__":
    main(*sys.argv[1:])
