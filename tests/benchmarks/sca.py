"""What the `sca` engine adds to a run that starts no tool. Usage: sca.py FOLDER..."""

import sys
from pathlib import Path

from timing import command, side_by_side

SC = Path(sys.executable).with_name("sc")
TOOLS = "compile,tests,coverage,lint"

if __name__ == "__main__":
    for folder in sys.argv[1:]:
        print(folder)
        skips = {"with sca": TOOLS, "without": f"{TOOLS},sca"}
        side_by_side({name: command(SC, "analyze", folder, "--skip", skip, ok=(0, 1)) for name, skip in skips.items()})
