"""Times the secrets scan against gitleaks, and counts what only one of them found.

Usage: python tests/benchmarks/secrets_scan.py FOLDER (outside git, so that both read the same files)
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from timing import command, side_by_side

from scorecard.rules import ENGINES


def found_by_sc(analyze, folder):
    card = json.loads(subprocess.run(analyze, cwd=folder, capture_output=True, check=False).stdout)
    secrets = (f for f in card["findings"] if f["engine"] == "secrets" and f["span"])
    return {(f["file"], f["span"]["start_line"]): f["rule"] for f in secrets}


def found_by_gitleaks(report):
    return {(leak["File"], leak["StartLine"]): leak["RuleID"] for leak in json.loads(report.read_text())}


def compare(ours, theirs):
    print(f"Lines found by both: {len(ours.keys() & theirs.keys())}")
    for name, one, other in (("sc", ours, theirs), ("gitleaks", theirs, ours)):
        only = Counter(rule for place, rule in one.items() if place not in other)
        print(f"Only by {name}: {only.total()} {dict(only.most_common())}")


def main(folder):
    skip = ",".join(engine for engine in ENGINES if engine != "secrets")
    analyze = [Path(sys.executable).with_name("sc"), "analyze", "--pack", "command", "--skip", skip, "--format", "json"]
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch) / "gitleaks.json"
        gitleaks = ["gitleaks", "detect", "--no-git", "--redact", "--report-path", report]
        timings = side_by_side(
            {"sc": command(*analyze, cwd=folder, ok=(0, 1)), "gitleaks": command(*gitleaks, cwd=folder, ok=(0, 1))},
            rounds=3,
        )
        compare(found_by_sc(analyze, folder), found_by_gitleaks(report))
    print(f"sc is {timings['gitleaks'].wall / timings['sc'].wall:.1f}x as fast (target: 2x)")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
