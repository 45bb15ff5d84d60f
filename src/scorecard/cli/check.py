"""Gates CRAP on existing coverage reports, for the sources under the current folder. Runs no tool.

Exit 0: pass. 1: fail. 2: bad usage. 3: report not found. 4: not a readable report. 5: no function in it matched.
6: older than --max-age.
"""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from msgspec.structs import replace

from scorecard.analysis.check import check
from scorecard.analysis.supplied import ReportAbsent, ReportForeign, ReportTooOld
from scorecard.cli import options
from scorecard.cli.destination import Destination, add_output
from scorecard.config import Config, load_config, overlay
from scorecard.crap_checker import nearest_checker_file, read_checker_file
from scorecard.errors import ReportError, ScorecardError

_EXIT_CODES = {ReportAbsent: 3, ReportError: 4, ReportForeign: 5, ReportTooOld: 6}
_SECONDS = {"s": 1, "": 60, "m": 60, "h": 3600, "d": 86_400}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("reports", nargs="*", type=Path, metavar="REPORT", help="coverage reports, merged per line")
    parser.add_argument("--max-age", type=_age, metavar="AGE", help="refuse an older report: 60 (minutes), 30m, 2h")
    add_output(parser)
    options.add_config(parser)
    options.add_scope(parser)
    options.add_crap(parser)


def run(args: Namespace) -> int:
    try:
        config, reports = _settings(args)
        destination = Destination(args, Path(), config)
        request = replace(options.scoped_request(args, Path()), coverage=reports, fail_on=("crap",))
        card = check(request, config, args.max_age)
    except ScorecardError as error:
        error.exit_code = next((code for kind, code in _EXIT_CODES.items() if isinstance(error, kind)), 2)
        raise
    return destination.deliver(card)


def _settings(args: Namespace) -> tuple[Config, tuple[Path, ...]]:
    is_json = args.config and args.config.suffix.lower() == ".json"
    checker_file = args.config if is_json else nearest_checker_file(Path.cwd())
    named, settings = read_checker_file(checker_file, Path.cwd()) if checker_file else (None, {})
    flags = options.crap_settings(args) | {"engines": {"crap": True}}
    config = load_config(Path(), None if is_json else args.config, overlay(settings, flags))
    return config, tuple(args.reports) or _default_reports(named, config.commands.coverage)


def _default_reports(named: Path | None, pattern: str | None) -> tuple[Path, ...]:
    from glob import glob

    if named:
        return (named,)
    if pattern:
        return tuple(map(Path, sorted(glob(pattern, recursive=True)) or [pattern]))
    raise ScorecardError("no report is named. Run `sc check REPORT`, or set commands.coverage in analyzer.toml.")


def _age(value: str) -> float:
    if match := re.fullmatch(r"(\d+(?:\.\d+)?) ?([smhd]?)", value.strip().lower()):
        return float(match[1]) * _SECONDS[match[2]]
    raise ArgumentTypeError(f"`{value}` is not an age such as 60 (minutes), 30m or 2h")
