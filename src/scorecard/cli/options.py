"""Flags that several commands share, and how they become a request and settings."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from scorecard.analysis.request import Request
from scorecard.config import Table
from scorecard.errors import ScorecardError
from scorecard.text import split_lines

_SETTINGS = {
    "threshold": ("gates", "crap_threshold"),
    "max_violations": ("gates", "max_violations"),
    "public_only": ("scope", "public_only"),
    "missing": ("coverage", "missing"),
}


def count(value: str) -> int:
    if not value.isdecimal():
        raise ArgumentTypeError(f"`{value}` is not a whole number of 0 or more")
    return int(value)


def positive(value: str) -> float:
    try:
        number = float(value)
    except ValueError:
        number = math.nan
    if not 0 < number <= 1e9:
        raise ArgumentTypeError(f"`{value}` is not a number above 0")
    return number


def names(value: str) -> tuple[str, ...]:
    return tuple(name.strip().lower() for name in value.split(","))


def add_config(parser: ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="PATH", help="read settings from PATH, not analyzer.toml")


def add_scope(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("scope").add_argument
    add("--diff", nargs="?", const="", metavar="BASE", help="judge only what changed since the merge base with BASE")
    add("--diff-head", metavar="REV", help="analyse this commit, in a scratch copy, not the working tree")
    add("--paths", type=Path, metavar="FILE", help="judge only the files that FILE lists, one a line")


def add_crap(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("CRAP").add_argument
    add("--threshold", type=positive, metavar="N", help="the highest CRAP that passes (default 30)")
    add("--max-violations", type=count, metavar="N", help="let this many functions fail")
    add("--baseline", type=Path, metavar="FILE", help="the accepted findings (default analyzer.baseline.json)")
    add("--public-only", action="store_true", default=None, help="score only public or exported functions")
    add(
        "--missing",
        choices=["pessimistic", "optimistic", "skip"],
        help="score functions with no coverage data at 0%% (default), at 100%%, or not at all",
    )


def crap_settings(args: Namespace) -> Table:
    settings: Table = {}
    for flag, (section, key) in _SETTINGS.items():
        if getattr(args, flag) is not None:
            settings.setdefault(section, {})[key] = getattr(args, flag)
    return settings


def scoped_request(args: Namespace, path: Path) -> Request:
    paths = _listed_paths(args.paths) if args.paths else None
    return Request(path=path, diff=args.diff, diff_head=args.diff_head, paths=paths, baseline=args.baseline)


def _listed_paths(file: Path) -> tuple[str, ...]:
    if not file.exists():
        raise ScorecardError(f"--paths: there is no file {file}. Give a file that lists paths, one a line.")
    paths = tuple(filter(None, map(str.strip, split_lines(file.read_bytes()))))
    if not paths:
        raise ScorecardError(f"--paths: {file} lists nothing. List the files to judge, one a line.")
    return paths
