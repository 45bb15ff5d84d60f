"""Builds, tests, lints and scores a project.

Exit 0: no enforced gate failed. 1: one failed. 2: no verdict is possible.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from msgspec.structs import replace

from scorecard.analysis.request import DEFAULT_BUDGET_SECONDS, Request
from scorecard.cli import options
from scorecard.cli.destination import Destination, add_output
from scorecard.cli.live import live_progress
from scorecard.config import gate_names, load_config


def configure(parser: ArgumentParser) -> None:
    add_output(parser)
    options.add_scope(parser)
    parser.add_argument("--fail-on", type=options.names, metavar="LIST", help="enforce exactly these gates, or `none`")
    parser.add_argument("--project", metavar="NAME", help="analyse one sub-project, by its name or path")
    parser.add_argument("--shard", type=_shard, default=(1, 1), metavar="I/N", help="try this share of the mutants")
    add_run_options(parser)
    add = parser.add_argument_group("what was asked for").add_argument
    add("--spec", type=Path, metavar="PATH", help="require the files and symbols that this document names in backticks")
    add("--intent", metavar="TEXT", help="what the change is meant to do")
    add("--llm", choices=["off", "on"], help="have a language model compare the code with --spec or --intent")


def _shard(value: str) -> tuple[int, int]:
    index, _, count = value.partition("/")
    if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
        raise ArgumentTypeError(f"`{value}` is not I/N with I from 1 to N, such as 2/4")
    return int(index), int(count)


def add_run_options(parser: ArgumentParser) -> None:
    """The flags that decide what is measured, which `sc baseline` shares."""
    parser.add_argument("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="the project's folder")
    options.add_config(parser)
    options.add_crap(parser)
    add = parser.add_argument_group("what runs").add_argument
    add("--pack", metavar="PACK[,PACK]", help="use these packs, not the detected one")
    add("--coverage", type=Path, action="append", default=[], metavar="FILE", help="use this report; do not measure")
    add("--mutation", choices=["off", "diff", "full"], help="mutate changed functions, or all, to test the tests")
    add(
        "--mutation-report",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="use this report; do not mutate",
    )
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

    fail_on = None if args.fail_on is None else gate_names(args.fail_on, "--fail-on")
    request = with_run_options(
        replace(options.scoped_request(args, args.path), fail_on=fail_on, project=args.project), args
    )
    flags = request.flags | ({"llm": {"enabled": args.llm == "on"}} if args.llm else {})
    request = replace(request, spec=args.spec, intent=args.intent, shard=args.shard, flags=flags)
    config = load_config(args.path, args.config, request.flags)
    destination = Destination(args, args.path, config)
    with live_progress(args.quiet) as progress:
        card = analyze(request, config, progress)
    return destination.deliver(card)


def with_run_options(request: Request, args: Namespace) -> Request:
    flags = options.crap_settings(args) | {"engines": dict.fromkeys(args.skip, False)}
    if args.mutation:
        flags["mutation"] = {"mode": args.mutation}
    if args.pack is not None:
        flags["pack"] = args.pack
    request = replace(request, mutation_reports=tuple(args.mutation_report))
    return replace(request, flags=flags, coverage=tuple(args.coverage), budget_seconds=args.budget_seconds)
