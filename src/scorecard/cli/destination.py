"""Where a scorecard goes: stdout, and the files that `--out` names."""

import contextlib
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from scorecard.cli.output import add_view, stdout_format, view_from, write_stdout
from scorecard.config import Config
from scorecard.errors import ScorecardError
from scorecard.history import read_history
from scorecard.model import EXIT_CODES, Scorecard
from scorecard.report import ALL, EXTENSIONS, FORMATS, render
from scorecard.report.view import View
from scorecard.store import Store, write_atomically
from scorecard.workspace.git import Git


def add_output(parser: ArgumentParser) -> None:
    add_view(parser, [*FORMATS, "all"], "CRAP")
    parser.add_argument("--out", type=Path, metavar="PATH", help="also write the report to PATH")
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress, and print nothing on a pass")


class Destination:
    """Made before the run: a wrong `--out` is known at once, and the run before is still the last one."""

    def __init__(self, args: Namespace, folder: Path, config: Config) -> None:
        self._folder = folder
        self._config = config
        self._quiet = args.quiet
        self._files = _files(args.out, args.format)
        piped = stdout_format("json" if args.format == "all" else args.format)
        self._stdout = "pretty" if args.out and sys.stdout.isatty() else piped
        previous = Store(folder).last_scorecard() if self._uses("pretty", "md", "html") else None
        self._view = replace(view_from(args), root=folder.absolute(), previous=previous)

    def deliver(self, card: Scorecard) -> int:
        """Writes the reports, and returns the exit code."""
        view = self._full_view(card)
        texts = {
            path: render(card, name, View(top=0) if name == "json" else replace(view, color=False))
            for name, path in self._files.items()
        }
        if not (self._quiet and card.verdict == "pass"):
            write_stdout(render(card, self._stdout, view))
        for path, text in texts.items():
            _write_file(path, text)
        return EXIT_CODES[card.verdict]

    def _uses(self, *names: str) -> bool:
        return self._stdout in names or not self._files.keys().isdisjoint(names)

    def _full_view(self, card: Scorecard) -> View:
        view = self._view
        if self._uses("html"):
            view = for_page(view, self._folder, self._config, card)
        if self._uses("sarif", "github", "gitlab") and (git := Git.find(self._folder)):
            view = replace(view, folder_in_repository=git.ask("rev-parse", "--show-prefix") or "")
        return view


def for_page(view: View, folder: Path, config: Config, card: Scorecard) -> View:
    """Adds what only the HTML report shows. Hotspots rank a whole tree, and are no reason to withhold a verdict."""
    from scorecard.analysis.hotspots import find_hotspots

    if card.scope.mode == "tree" and any((folder / file).is_file() for file in card.crap.digests):
        with contextlib.suppress(ScorecardError):
            view = replace(view, hotspots=find_hotspots(folder, config, card))
    return replace(view, history=tuple(read_history(folder, config)))


def _files(out: Path | None, chosen: str | None) -> dict[str, Path]:
    if out is None:
        if chosen == "all":
            raise ScorecardError("--format all writes four files. Name them with --out NAME.")
        return {}
    if out.is_dir():
        raise ScorecardError(f"--out: {out} is a folder. Name a file in it.")
    by_extension = EXTENSIONS.get(out.suffix.lower())
    if chosen == "all":
        stem = out.with_suffix("") if by_extension else out
        return {name: stem.with_name(f"{stem.name}.{name}") for name in ALL}
    if name := chosen or by_extension:
        return {name: out}
    raise ScorecardError(f"--out: {out} names no format. Add --format, or end it in {', '.join(EXTENSIONS)}.")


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
