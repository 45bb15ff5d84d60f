"""Times every format on a scorecard of 50,000 functions, made by repeating those of a real project.

With Chromium on PATH, it also times the HTML report in the browser.

Usage: python tests/benchmarks/reports.py FOLDER
"""

import shutil
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace
from playwright.sync_api import sync_playwright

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
        started, cpu = time.perf_counter(), time.process_time()
        text = render(card, name, View(top=0 if name == "json" else 20, root=folder, previous=card))
        times = f"{time.perf_counter() - started:6.2f} s {time.process_time() - cpu:6.2f} s of CPU"
        print(f"{name:<8}{times} {len(text.encode()) / 1e6:7.2f} MB")
        if name == "html" and shutil.which("chromium"):
            browse(text)


def browse(html):
    """Each step is timed until the browser has painted it."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        (path := Path(scratch, "report.html")).write_text(html, encoding="utf-8")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"]).new_page()
        steps = {
            "load": lambda: page.goto(path.as_uri()),
            "sort": lambda: page.dispatch_event("th.place", "click"),
            "search": lambda: page.fill("#search", "e"),
            "open": lambda: page.dispatch_event("#treemap .mark", "click"),
        }
        for name, step in steps.items():
            started = time.perf_counter()
            step()
            page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
            print(f"  {name:<6}{time.perf_counter() - started:6.2f} s")
            page.wait_for_timeout(500)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
