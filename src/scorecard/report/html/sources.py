"""The source of the functions that have something to fix, as it was when they were measured."""

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from scorecard.engines.secrets.excerpts import masked_lines
from scorecard.formula import is_over
from scorecard.model import Row, Scorecard
from scorecard.text import counted, digest, normalised

MOST_FUNCTIONS = 1000
MOST_BYTES = 4 << 20
"""Of the files that are read, since each is masked whole."""
_LONGEST_LINE = 400

_NO_FILE = "the file is not at hand"
_OTHER_VERSION = "the file has changed since it was measured"
_NO_ROOM = "the report has room only for the riskiest"
_NO_RISK = "it has a low score, no uncovered line and no finding"


class Sources(Struct, frozen=True):
    lines: dict[str, dict[int, str]]
    """By file and line number, so that nested functions share theirs."""
    withheld: dict[str, list[int]]
    """The rows that would have source and do not, by reason."""
    shown: list[int]
    otherwise: str = _NO_RISK

    def left_out(self) -> list[str]:
        return [f"No source for {counted(len(rows), 'function')}: {why}." for why, rows in self.withheld.items()]


def sources(card: Scorecard, root: Path | None, wanted: Collection[int]) -> Sources:
    """Of the risky rows, and those whose index is `wanted`."""
    rows = card.crap.worst
    risky = [n for n, row in enumerate(rows) if n in wanted or _is_risky(row, card.crap.threshold)]
    shelf = _Shelf(root, card.crap.digests)
    outcomes: dict[str | None, list[int]] = {None: []}
    for index in risky:
        reason = _NO_ROOM if len(outcomes[None]) == MOST_FUNCTIONS else shelf.obstacle(rows[index].file)
        outcomes.setdefault(reason, []).append(index)
    shown = outcomes.pop(None)
    lines = _excerpts(root, [rows[index] for index in shown], shelf.holding_secrets(card)) if root else {}
    return Sources(lines, {str(reason): indexes for reason, indexes in outcomes.items()}, shown)


def _is_risky(row: Row, threshold: float) -> bool:
    return row.band != "low" or row.basis == "missing" or bool(row.uncovered_lines) or is_over(row.crap, threshold)


class _Shelf:
    """The files under a root, of which only so much is read."""

    def __init__(self, root: Path | None, measured: Mapping[str, str]) -> None:
        self._measured = measured
        self._root = root and root.resolve()
        self._room = MOST_BYTES
        self._obstacles: dict[str, str | None] = {}

    def obstacle(self, file: str) -> str | None:
        """Why the file's source cannot be shown, if it cannot."""
        if file not in self._obstacles:
            try:
                self._obstacles[file] = self._inspect(file)
            except OSError:
                self._obstacles[file] = _NO_FILE
        return self._obstacles[file]

    def holding_secrets(self, card: Scorecard) -> list[str]:
        """A password that is recognised in one file may stand bare in another."""
        files = {found.file for found in card.findings if found.engine == "secrets" and found.span and found.file}
        return sorted(filter(self._regular_file, files))

    def _inspect(self, file: str) -> str | None:
        path = self._regular_file(file)
        if path is None:
            return _NO_FILE
        if (size := path.stat().st_size) > self._room:
            return _NO_ROOM
        if digest(normalised(path.read_bytes()).encode()) != self._measured.get(file):
            return _OTHER_VERSION
        self._room -= size
        return None

    def _regular_file(self, file: str) -> Path | None:
        """A saved scorecard can name any path."""
        if self._root is None or not os.path.isfile(path := self._root / file):
            return None
        return path if path.resolve() == path and path.is_relative_to(self._root) else None


def _excerpts(root: Path, rows: Sequence[Row], with_secrets: Sequence[str]) -> dict[str, dict[int, str]]:
    whole = masked_lines(root, list(dict.fromkeys(row.file for row in rows)), with_secrets)
    lines: dict[str, dict[int, str]] = {file: {} for file in whole}
    for row in rows:
        own = whole[row.file][row.start_line - 1 : row.end_line]
        lines[row.file].update(enumerate(map(_shortened, own), row.start_line))
    return lines


def _shortened(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…"
