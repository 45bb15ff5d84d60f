"""Writes a commented analyzer.toml. With --tools, also installs the project's missing linter and coverage tool."""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from scorecard.analysis.bootstrap import install_tools
from scorecard.analysis.checkup import as_text
from scorecard.analysis.starter_config import write_config
from scorecard.cli.output import write_stdout
from scorecard.config import load_config
from scorecard.errors import ScorecardError
from scorecard.pack import Install
from scorecard.text import printable


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="the project's folder")
    add("--pack", metavar="PACK[,PACK]", help="set these packs in the file, in place of detection")
    add("--tools", action="store_true", help="install the missing linter and coverage tool, after asking")
    add("-y", "--yes", action="store_true", help="with --tools, do not ask")


def run(args: Namespace) -> int:
    write_stdout("".join(f"{printable(line)}\n" for line in write_config(args.path, args.pack).split("\n")))
    if not args.tools:
        return 0
    result = install_tools(args.path, load_config(args.path), lambda offered: _agree(offered, args.yes))
    write_stdout(as_text(result.installs + result.still_missing) or "There is nothing to install.\n")
    return int(result.failed)


def _agree(offered: Sequence[Install], unasked: bool) -> bool:
    print("To install:", file=sys.stderr)
    for install in offered:
        files = "".join(f", and write {name}" for name in install.files)
        print(printable(f"  {install.name}: run `{shlex.join(install.argv)}`{files}"), file=sys.stderr)
    if unasked:
        return True
    print("Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer:
        print(file=sys.stderr)
        raise ScorecardError("there was no answer, so nothing was installed. In a script, add --yes.")
    return answer.strip().lower() in ("y", "yes")
