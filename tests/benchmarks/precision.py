"""Lists findings to be labelled, one JSON object a line. It runs none of the projects' tools.

Usage: precision.py FOLDER...              `sca` and `perf` on each tree
       precision.py --commits N FOLDER...  `integrity` on each of the last N commits that are not merges
       precision.py --new-tests FOLDER...  `integrity.no_assertion`, as if every test were new

PACK in the environment stands for `--pack`.
"""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

from scorecard.analysis.pipeline import analyze
from scorecard.analysis.request import Request
from scorecard.config import load_config
from scorecard.errors import ScorecardError
from scorecard.rules import ENGINES


def git(folder, *args):
    return subprocess.run(["git", "-C", folder, *args], check=True, capture_output=True, text=True).stdout


def findings(folder, engines, **scope):
    flags = {"engines": {name: False for name in ENGINES if name not in engines}}
    if packs := os.environ.get("PACK"):
        flags["pack"] = packs
    card = analyze(Request(path=folder, flags=flags, **scope), load_config(folder, None, flags))
    return [found for found in card.findings if found.engine in engines]


def scratch_clone(folder, scratch):
    copy = Path(scratch) / folder.name
    git(folder, "clone", "-q", "--shared", ".", copy)
    return copy


def show(folder, engines, commit=None, rule="", **scope):
    place = {"repository": folder.name, "commit": commit}
    try:
        for found in (each for each in findings(folder, engines, **scope) if each.rule.startswith(rule)):
            line = found.span and found.span.start_line
            print(json.dumps(place | {"rule": found.rule, "file": found.file, "line": line, "message": found.message}))
    except ScorecardError as error:
        print(json.dumps(place | {"error": str(error)}))


def replay(folder, count):
    with tempfile.TemporaryDirectory() as scratch:
        copy = scratch_clone(folder, scratch)
        for commit in git(copy, "log", "--no-merges", "--min-parents=1", "--format=%h", f"-{count}").split():
            git(copy, "checkout", "-qf", commit)
            show(copy, ["integrity"], commit, diff=f"{commit}~1")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--commits", type=int)
    parser.add_argument("--new-tests", action="store_true")
    parser.add_argument("folders", nargs="+", type=Path)
    options = parser.parse_args()
    for each in map(Path.resolve, options.folders):
        if options.commits:
            replay(each, options.commits)
        elif options.new_tests:
            nothing = git(each, "hash-object", "-t", "tree", os.devnull).strip()
            show(each, ["integrity"], rule="integrity.no_assertion", diff=nothing, exact_base=True)
        else:
            show(each, ["sca", "perf"])
