"""Builds, tests, lints and scores a project.

Exit 0: no enforced gate failed. 1: one failed. 2: no verdict is possible.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from scorecard.analysis.request import DEFAULT_BUDGET_SECONDS, Request
from scorecard.cli import options
from scorecard.cli.live import live_progress
from scorecard.cli.output import Destination, add_output
from scorecard.config import Config, gate_names, load_config


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="the project's folder")
    add_output(parser)
    options.add_config(parser)
    options.add_scope(parser)
    options.add_crap(parser)
    add = parser.add_argument_group("what runs").add_argument
    add("--pack", metavar="PACK[,PACK]", help="use these packs, not the detected one")
    add("--fail-on", type=options.names, metavar="LIST", help="enforce exactly these gates, or `none`")
    add("--skip", type=options.names, action="extend", default=[], metavar="ENGINES", help="turn these engines off")
    add(
        "--budget-seconds",
        type=options.positive,
        default=DEFAULT_BUDGET_SECONDS,
        metavar="N",
        help="stop the project's commands after this long (default %(default)s)",
    )


def run(args: Namespace) -> int:
    from scorecard.analysis.pipeline import analyze

    request, config, destination = request_from(args), config_from(args), Destination(args)
    with live_progress(args.quiet) as progress:
        card = analyze(request, config, progress)
    return destination.deliver(card)


def request_from(args: Namespace) -> Request:
    fail_on = None if args.fail_on is None else gate_names(args.fail_on, "--fail-on")
    return replace(options.scoped_request(args, args.path), fail_on=fail_on, budget_seconds=args.budget_seconds)


def config_from(args: Namespace) -> Config:
    flags = options.crap_settings(args) | {"engines": dict.fromkeys(args.skip, False)}
    if args.pack is not None:
        flags["pack"] = args.pack
    return load_config(args.path, args.config, flags)
