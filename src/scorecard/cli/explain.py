"""Explains a finding, a rule, or a function: each counted decision, the uncovered lines, and the least that passes."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from scorecard.analysis.explain import explain
from scorecard.cli.options import add_config
from scorecard.cli.output import write_stdout
from scorecard.config import load_config
from scorecard.report.explanation import render
from scorecard.report.json import encode


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("what", metavar="WHAT", help="a finding's id, a rule's id, or FILE:LINE")
    parser.add_argument("--format", choices=["pretty", "json"], default="pretty", help="default: pretty")
    add_config(parser)


def run(args: Namespace) -> int:
    explanation = explain(Path.cwd(), args.what, load_config(Path(), args.config))
    write_stdout(encode(explanation) if args.format == "json" else render(explanation))
    return 0
