"""Times every format on a scorecard of 50,000 functions, made by repeating those of a real project.

Usage: python tests/benchmarks/reports.py FOLDER
"""

import sys
import time
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

from scorecard.analysis.pipeline import analyze
from scorecard.analysis.request import Request
from scorecard.config import Config
from scorecard.report import FORMATS, render
from scorecard.report.view import View

FUNCTIONS = 50_000


def main(folder):
    """With no tests run, every function over complexity 5 is a finding: the heaviest case."""
    card = analyze(Request(path=folder), Config(pack="command"))
    copies = -(-FUNCTIONS // len(card.crap.worst))
    rows = [replace(row, symbol=f"{row.symbol}{n}") for n, row in enumerate(islice(cycle(card.crap.worst), FUNCTIONS))]
    rows.sort(key=lambda row: -row.effective_crap)
    findings = [replace(found, id=f"{found.id}{n}") for found in card.findings if found.file for n in range(copies)]
    card = replace(card, crap=replace(card.crap, worst=tuple(rows)), findings=tuple(findings))
    card = replace(card, metrics=replace(card.metrics, functions=FUNCTIONS))
    print(f"{len(rows):,} functions, {len(findings):,} findings")
    for name in FORMATS:
        started = time.perf_counter()
        text = render(card, name, View(top=0 if name == "json" else 20, root=folder))
        print(f"{name:<8}{time.perf_counter() - started:6.2f} s {len(text.encode()) / 1e6:7.2f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
