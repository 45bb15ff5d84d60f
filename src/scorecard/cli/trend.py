"""Shows how a project's full runs have moved."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from scorecard.cli.options import add_config, count
from scorecard.cli.output import stdout_format, terminal_view, write_stdout
from scorecard.config import load_config
from scorecard.history import read_history
from scorecard.report.json import encode
from scorecard.workspace.files import existing_folder


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="the project's folder")
    parser.add_argument("--format", choices=["pretty", "json"], help="default: pretty on a terminal, json in a pipe")
    parser.add_argument("--last", type=count, default=20, metavar="N", help="show the last N runs (20; 0 shows all)")
    add_config(parser)


def run(args: Namespace) -> int:
    folder = existing_folder(args.path)
    runs = read_history(folder, load_config(folder, args.config))[-args.last :]
    if stdout_format(args.format) == "json":
        write_stdout(encode({"runs": runs}))
    else:
        from scorecard.report.trend import render

        write_stdout(render(runs, terminal_view()))
    return 0
