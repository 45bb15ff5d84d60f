"""Standard output: its format, its width and its colour."""

import contextlib
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Collection

from msgspec.structs import replace

from scorecard.cli.options import count
from scorecard.report.view import DEFAULT_TOP, View


def add_view(parser: ArgumentParser, formats: Collection[str], measure: str, rows: str = "functions") -> None:
    add = parser.add_argument
    add("--format", choices=formats, help="default: pretty on a terminal, json in a pipe or file")
    add("--top", type=count, metavar="N", help=f"show the N worst {rows} (default {DEFAULT_TOP}; 0 shows all)")
    add("--min", type=float, default=0, metavar=measure, help=f"show only {rows} with at least this {measure}")
    add("-v", "--verbose", action="store_true", help="show everything, and say what was left out and why")


def view_from(args: Namespace) -> View:
    top = DEFAULT_TOP if args.top is None else args.top
    return replace(terminal_view(), top=top, minimum=args.min, verbose=args.verbose)


def terminal_view() -> View:
    import shutil

    forced = os.environ.get("CLICOLOR_FORCE", "0") not in ("", "0")
    able = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return View(
        width=max(40, shutil.get_terminal_size((View().width, 0)).columns),
        color=(forced or able) and not os.environ.get("NO_COLOR"),
    )


def stdout_format(chosen: str | None) -> str:
    return chosen or ("pretty" if sys.stdout.isatty() else "json")


def write_stdout(text: str) -> None:
    """A reader that leaves early, as `head` does, does not change the exit code."""
    data = memoryview(text.encode(errors="replace"))
    with contextlib.suppress(BrokenPipeError):
        while data:
            data = data[os.write(sys.stdout.fileno(), data) :]
