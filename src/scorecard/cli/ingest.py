"""Stores an outside scanner's findings. They appear in later scorecards until their file changes.

Reads SARIF 2.1.0, and the output of ESLint, Semgrep, Bandit, Stryker, `dart analyze` and `dotnet format`.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from scorecard.analysis.ingest import Ingested, forget_ingested, ingest_file
from scorecard.cli.output import stdout_format, write_stdout
from scorecard.errors import ScorecardError
from scorecard.report.json import encode
from scorecard.text import counted


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="the scanner's report")
    parser.add_argument("--tool", metavar="NAME", help="name its rules NAME.*, not after the tool in the report")
    parser.add_argument("--clear", action="store_true", help="first forget everything ingested before")
    parser.add_argument("--format", choices=["pretty", "json"], help="default: pretty on a terminal, json in a pipe")


def run(args: Namespace) -> int:
    if not (args.file or args.clear):
        raise ScorecardError("no report is named. Run `sc ingest FILE`.")
    if args.clear:
        forget_ingested(Path())
    result = ingest_file(Path(), args.file, tool=args.tool) if args.file else Ingested(0, 0, 0, 0, 0)
    write_stdout(encode(result) if stdout_format(args.format) == "json" else _summary(result))
    return 0


def _summary(result: Ingested) -> str:
    passed_over = {"duplicate": result.duplicates, "malformed": result.malformed, "in no file here": result.unplaced}
    skipped = ", ".join(f"{number:,} {why}" for why, number in passed_over.items() if number)
    aside = f" (skipped: {skipped})" if skipped else ""
    return f"Added {counted(result.added, 'finding')}{aside}. `sc analyze` will show {result.stored:,} in all.\n"
