"""What the page's scripts know about every function. `scripts/data.js` reads it."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from scorecard import formula
from scorecard.model import Finding, Row, Scorecard
from scorecard.report.html.findings import Change, change_in
from scorecard.report.html.movement import Movement
from scorecard.report.html.sources import Sources, sources


class Note(Struct, frozen=True, omit_defaults=True):
    """A finding inside a function."""

    rule: str
    severity: str
    message: str
    action: str
    line: int = 0
    """0 when it is about the whole function."""
    known: bool = False
    change: Change | None = None


class FunctionData(Struct, frozen=True):
    threshold: float
    needed: dict[int, int | None]
    """For each complexity, the percentage of coverage that passes."""
    files: Sequence[str]
    rows: Sequence[tuple[object, ...]]
    notes: dict[int, list[Note]]
    sources: Sources
    before: dict[int, float | None]
    riskier: Sequence[int]
    safer: Sequence[int]


class Locator:
    """Finds the function that a finding is in, as its index among the rows."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._named = {(row.file, row.start_line, row.symbol): index for index, row in enumerate(rows)}
        self._in_file: dict[str, list[int]] = defaultdict(list)
        self._by_line: dict[str, dict[int, int]] = {}
        for index, row in enumerate(rows):
            self._in_file[row.file].append(index)

    def index_of(self, row: Row) -> int | None:
        return self._named.get((row.file, row.start_line, row.symbol))

    def row_of(self, finding: Finding) -> int | None:
        file, line = finding.file or "", finding.span.start_line if finding.span else 0
        named = self._named.get((file, line, finding.symbol or ""))
        return self._owners(file).get(line) if named is None and line else named

    def _owners(self, file: str) -> dict[int, int]:
        """Each line belongs to the innermost function."""
        if file not in self._by_line:
            spans = {n: range(self._rows[n].start_line, self._rows[n].end_line + 1) for n in self._in_file[file]}
            longest_first = sorted(spans, key=lambda index: -len(spans[index]))
            self._by_line[file] = {line: index for index in longest_first for line in spans[index]}
        return self._by_line[file]


def function_data(card: Scorecard, root: Path | None, locator: Locator, moved: Movement) -> FunctionData:
    rows, threshold = card.crap.worst, card.crap.threshold
    files = {file: index for index, file in enumerate(dict.fromkeys(row.file for row in rows))}
    notes: dict[int, list[Note]] = defaultdict(list)
    for finding in card.findings:
        if (index := locator.row_of(finding)) is not None:
            notes[index].append(_note(finding))
    return FunctionData(
        threshold,
        {cc: formula.percent_needed(cc, threshold) for cc in sorted({row.cc for row in rows if row.cc})},
        list(files),
        [_packed(row, files[row.file]) for row in rows],
        dict(notes),
        sources(card, root, {*notes, *moved.before}),
        moved.before,
        moved.riskier,
        moved.safer,
    )


def _packed(row: Row, file: int) -> tuple[object, ...]:
    place = row.symbol, file, row.start_line, row.end_line
    scores = row.crap, row.effective_crap, row.band
    return *place, row.cc, row.coverage, row.basis, *scores, row.uncovered_lines, row.reach


def _note(finding: Finding) -> Note:
    line = finding.span.start_line if finding.span and finding.engine != "crap" else 0
    told = finding.rule, finding.severity, finding.message, finding.suggested_action
    return Note(*told, line, finding.known, change_in(finding))
