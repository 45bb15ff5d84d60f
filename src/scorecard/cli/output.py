"""Where reports go: stdout, and the file that `--out` names."""

import contextlib
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from scorecard.cli.options import count
from scorecard.errors import ScorecardError
from scorecard.model import EXIT_CODES, Scorecard
from scorecard.report import FORMATS, render
from scorecard.report.view import DEFAULT_TOP, View
from scorecard.store import write_atomically


def add_view(parser: ArgumentParser, formats: Collection[str], measure: str) -> None:
    add = parser.add_argument
    add("--format", choices=formats, help="default: pretty on a terminal, json in a pipe or file")
    add("--top", type=count, metavar="N", help=f"show the N worst functions (default {DEFAULT_TOP}; 0 shows all)")
    add("--min", type=float, default=0, metavar=measure, help=f"show only functions with at least this {measure}")
    add("-v", "--verbose", action="store_true", help="show everything, and say what was left out and why")


def add_output(parser: ArgumentParser) -> None:
    add_view(parser, FORMATS, "CRAP")
    parser.add_argument("--out", type=Path, metavar="PATH", help="also write the report to PATH")
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress, and print nothing on a pass")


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


class Destination:
    """Made before the run, so that a wrong `--out` is known at once."""

    def __init__(self, args: Namespace) -> None:
        self._view = view_from(args)
        self._quiet = args.quiet
        self._files = {_file_format(args.out, args.format): args.out} if args.out else {}
        self._stdout = "pretty" if args.out and sys.stdout.isatty() else stdout_format(args.format)
        for path in self._files.values():
            if path.is_dir():
                raise ScorecardError(f"--out: {path} is a folder. Name a file.")

    @property
    def is_for_people(self) -> bool:
        return not {"pretty", "md", "html"}.isdisjoint([self._stdout, *self._files])

    def deliver(self, card: Scorecard, previous: Scorecard | None = None) -> int:
        """Writes the reports, and returns the exit code."""
        self._view = replace(self._view, previous=previous)
        if not (self._quiet and card.verdict == "pass"):
            write_stdout(render(card, self._stdout, self._view))
        for name, path in self._files.items():
            view = View(top=0) if name == "json" else replace(self._view, color=False)
            _write_file(path, render(card, name, view))
        return EXIT_CODES[card.verdict]


def _file_format(path: Path, chosen: str | None) -> str:
    by_extension = {extension: name for name, extension in reversed(FORMATS.items())}
    if name := chosen or by_extension.get(path.suffix.lower()):
        return name
    raise ScorecardError(
        f"--out: {path} names no format. Add --format, or end it in {', '.join(sorted(by_extension))}."
    )


def _write_file(path: Path, text: str) -> None:
    data = text.encode(errors="replace")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be replaced
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
    except OSError as error:
        raise ScorecardError(f"--out: {path} cannot be written: {error.strerror}. Choose another path.") from error
