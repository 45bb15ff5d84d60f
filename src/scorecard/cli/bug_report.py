"""Writes versions, the doctor's findings and the last analysis's summary as Markdown, with secrets masked."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from scorecard.analysis.bug_report import bug_report
from scorecard.cli.options import add_config
from scorecard.cli.output import write_stdout
from scorecard.store import FOLDER, Store, write_atomically

_FILE_NAME = "bug-report.md"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--stdout", action="store_true", help=f"print the report, and do not write {FOLDER}/{_FILE_NAME}"
    )
    add_config(parser)


def run(args: Namespace) -> int:
    report = bug_report(Path(), args.config)
    if args.stdout:
        write_stdout(report)
    else:
        write_atomically(Store(Path()).path_to_write(_FILE_NAME), report.encode(errors="replace"))
        write_stdout(f"Wrote {FOLDER}/{_FILE_NAME}. Nothing was sent: read it, then attach it to your report.\n")
    return 0
