"""Ranks the files where a test pays most, by churn, dependents and worst CRAP. Runs no tool and needs no pack."""

import gc
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from scorecard.analysis.hotspots import DEFAULT_DAYS, find_hotspots
from scorecard.cli.options import add_config, count
from scorecard.cli.output import add_view, stdout_format, view_from, write_stdout
from scorecard.config import load_config
from scorecard.report.json import encode
from scorecard.workspace.files import existing_folder


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="the project's folder")
    parser.add_argument(
        "--days",
        type=count,
        default=DEFAULT_DAYS,
        metavar="N",
        help="count the commits of the N days up to the last one (default %(default)s; 0 counts all)",
    )
    add_view(parser, ["pretty", "json"], "CRAP", "files")
    add_config(parser)


def run(args: Namespace) -> int:
    gc.disable()  # Nearly all that is made here is needed until the end.
    folder = existing_folder(args.path)
    found = find_hotspots(folder, load_config(folder, args.config), days=args.days)
    if stdout_format(args.format) == "json":
        # JSON lists every file, unless asked for the worst.
        wanted = [spot for spot in found.hotspots if spot.crap_max >= args.min][: args.top or None]
        write_stdout(encode(replace(found, hotspots=tuple(wanted), left_out=found.left_out if args.verbose else {})))
    else:
        from scorecard.report.hotspots import render

        write_stdout(render(found, view_from(args)))
    return 0
