"""Joins the JSON scorecards of CI jobs, one for each --project or --shard, into the verdict of a single run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from scorecard.analysis.saved import merge_saved
from scorecard.cli.destination import Destination, add_output
from scorecard.cli.options import add_config
from scorecard.config import load_config
from scorecard.store import LAST_SCORECARD, Store


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="scorecards written with --out")
    parser.add_argument("--partial", action="store_true", help="allow projects or shards to be absent")
    add_output(parser)
    add_config(parser)


def run(args: Namespace) -> int:
    config = load_config(Path(), args.config)
    destination = Destination(args, Path(), config)
    card = merge_saved(args.files, config, partial=args.partial)
    Store(Path()).remember(LAST_SCORECARD, card)
    return destination.deliver(card)
