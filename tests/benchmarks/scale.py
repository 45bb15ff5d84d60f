"""Time and peak memory of all the static engines, with no cache, on one copy of a corpus and on ten.

Usage: python tests/benchmarks/scale.py FOLDER [ROUNDS]

Give it a folder of about 100,000 lines. The memory is that of the largest process, workers included.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import side_by_side

SC = Path(sys.executable).with_name("sc")
PACKS = "python,node,rust,go,java,csharp,php,ruby,cpp,web"
EXTRAS = {
    "pyproject.toml": '[project]\nname = "corpus"\nversion = "1"\n',
    "package.json": '{"name": "corpus"}',
    "index.html": "<!doctype html><title>Corpus</title>",
    "SPEC.md": "There is an `index.html`, and a function `parse`.",
    # So that the call graph is read too.
    "tests/test_corpus.py": "def test_nothing():\n    pass\n",
}


def build(corpus, folder, copies):
    for copy in range(copies):
        shutil.copytree(corpus, folder / "src" / f"copy{copy}", ignore=shutil.ignore_patterns(".sc", ".git"))
    for name, text in EXTRAS.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def analysis(folder, peaks):
    def run():
        shutil.rmtree(folder / ".sc", ignore_errors=True)
        argv = [SC, "analyze", "--pack", PACKS, "--skip", "compile,tests,coverage,lint", "--spec", "SPEC.md"]
        with subprocess.Popen(argv, cwd=folder, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            raise SystemExit("sc gave no verdict")
        peaks[folder] = max(peaks.get(folder, 0), usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))

    return run


def main(corpus, rounds=3):
    with tempfile.TemporaryDirectory() as scratch:
        folders, peaks = {copies: Path(scratch, f"x{copies}") for copies in (1, 10)}, {}
        for copies, folder in folders.items():
            build(corpus, folder, copies)
        small, large = side_by_side({each.name: analysis(each, peaks) for each in folders.values()}, rounds).values()
        for folder in folders.values():
            card = json.loads((folder / ".sc" / "last-scorecard.json").read_text())
            print(f"{card['metrics']['loc']:>9,} lines: {peaks[folder] / 1e6:.0f} MB; {' '.join(card['engines_run'])}")
    print(f"ten times the code: {large.wall / small.wall:.1f}x the time, {large.cpu / small.cpu:.1f}x the CPU time")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed sc runs from bytecode.
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
