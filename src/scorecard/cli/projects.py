"""Lists the projects that `sc analyze` would run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from scorecard.analysis.projects import list_projects
from scorecard.cli.options import add_config
from scorecard.cli.output import stdout_format, terminal_view, write_stdout
from scorecard.config import load_config
from scorecard.report.json import encode


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="the repository's folder")
    parser.add_argument("--format", choices=["pretty", "json"], help="default: pretty on a terminal, json in a pipe")
    add_config(parser)


def run(args: Namespace) -> int:
    projects = list_projects(args.path, load_config(args.path, args.config))
    if stdout_format(args.format) == "json":
        write_stdout(encode({"projects": projects}))
    else:
        from scorecard.report.terminal import columns, show, text

        rows = ([text(project.name), text(project.pack), text(project.path, "cyan")] for project in projects)
        write_stdout(show([columns(rows, "<<~", ["Name", "Pack", "Path"])], terminal_view()))
    return 0
