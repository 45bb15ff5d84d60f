"""Analyses a project and accepts its findings in analyzer.baseline.json, so that only new or worse ones fail.

Build failures, test failures and secrets are never accepted.
"""

from argparse import ArgumentParser, Namespace

from scorecard.analysis.accept import Accepted, accept_debt
from scorecard.analysis.request import Request
from scorecard.baseline import Baseline
from scorecard.cli.analyze import add_run_options, with_run_options
from scorecard.cli.live import live_progress
from scorecard.cli.output import write_stdout
from scorecard.config import load_config
from scorecard.text import counted, printable

_NEVER_ACCEPTED = {"compile": "build error", "tests": "failed test", "secrets": "secret"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--prune", action="store_true", help="only drop what is fixed and lower what has improved")
    add_run_options(parser)


def run(args: Namespace) -> int:
    request = with_run_options(Request(path=args.path, baseline=args.baseline), args)
    with live_progress() as progress:
        accepted = accept_debt(
            request, load_config(args.path, args.config, request.flags), progress, only_tighten=args.prune
        )
    was = f" (it had {_contents(accepted.before)})" if accepted.before.functions or accepted.before.findings else ""
    write_stdout(f"{printable(str(request.baseline_path))} accepts {_contents(accepted.after)}{was}. Commit it.\n")
    write_stdout(_still_failing(accepted))
    return 0


def _contents(baseline: Baseline) -> str:
    return (
        f"{counted(len(baseline.functions), 'risky function')} and {counted(len(baseline.findings), 'other finding')}"
    )


def _still_failing(accepted: Accepted) -> str:
    engines = [found.engine for found in accepted.card.findings if found.severity == "error"]
    counts = [counted(engines.count(engine), noun) for engine, noun in _NEVER_ACCEPTED.items() if engine in engines]
    return f"Never accepted, and still failing: {', '.join(counts)}. `sc analyze` shows them.\n" if counts else ""
