"""Times the html, links and a11y engines on a site, beside a run that only parses its scripts.

Usage: python tests/benchmarks/web.py FOLDER
"""

import sys
from pathlib import Path

from timing import command, side_by_side


def main(folder):
    analyze = [Path(sys.executable).with_name("sc"), "analyze", "--pack", "web", "--format", "json"]
    print(f"{len(list(folder.rglob('*.html')))} pages")
    side_by_side(
        {
            "sc analyze": command(*analyze, cwd=folder, ok=(0, 1)),
            "without html, links and a11y": command(*analyze, "--skip", "html,links,a11y", cwd=folder, ok=(0, 1)),
        },
        rounds=3,
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
