"""Lists functions, their complexity and line counts. Runs no tool and needs no pack."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from scorecard.analysis.listing import list_functions
from scorecard.cli.options import add_config
from scorecard.cli.output import add_view, stdout_format, view_from, write_stdout
from scorecard.config import load_config
from scorecard.model import Listing
from scorecard.report.json import encode


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, default=[Path()], metavar="PATH", help="files or folders")
    parser.add_argument("--tests", action="store_true", help="list test code too")
    add_view(parser, ["pretty", "json"], "CC")
    add_config(parser)


def run(args: Namespace) -> int:
    listing = list_functions(Path.cwd(), args.paths, load_config(Path(), args.config), tests=args.tests)
    if stdout_format(args.format) == "json":
        write_stdout(encode(_trimmed(listing, args.min, args.top)))
    else:
        from scorecard.report.listing import render

        write_stdout(render(listing, view_from(args)))
    return 0


def _trimmed(listing: Listing, minimum: float, top: int | None) -> Listing:
    """JSON lists every function, in source order, unless asked for the worst."""
    functions = [row for row in listing.functions if row.cc >= minimum]
    return replace(listing, functions=tuple(sorted(functions, key=lambda row: -row.cc)[:top] if top else functions))
