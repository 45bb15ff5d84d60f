"""Shows the pack, the settings files, each tool's version or install command, and the container engine.

Exit 0: ready. 1: a required tool is missing. 2: the project or its settings cannot be read.
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scorecard.analysis.checkup import as_text, check_up, exit_code
from scorecard.cli.options import add_config
from scorecard.cli.output import write_stdout
from scorecard.engines.secrets import Masker
from scorecard.report.json import encode


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="the project's folder")
    parser.add_argument("--format", choices=["pretty", "json"], default="pretty")
    add_config(parser)


def run(args: Namespace) -> int:
    items = Masker((), os.environ).deep(check_up(args.path, args.config))
    write_stdout(encode({"checks": items}) if args.format == "json" else as_text(items))
    return exit_code(items)
