"""Joins a coverage report to the rows of the files being scored. docs/coverage.md gives the rules."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from scorecard.engines.coverage.layout import Layout
from scorecard.engines.coverage.measure import MISSING, Measure, measure_file, measure_unreported
from scorecard.facts import FileFacts
from scorecard.formats.records import FileCoverage
from scorecard.languages import language_of
from scorecard.model import Finding
from scorecard.rules import finding
from scorecard.text import counted, decode
from scorecard.workspace.report_paths import Match, PathMatcher, without_strays

__all__ = ["Joined", "Layout", "Measure", "join", "read_ahead"]

_NAMED = 3
_KEPT = 50
_LINES_AHEAD = 200_000
"""Bounds the memory that reading ahead takes."""
_Neighbourhood = tuple[str, str | None]


class Joined(Struct, frozen=True):
    measures: dict[str, list[Measure]]
    """For each scored file, one for each of `FileFacts.functions`."""
    findings: list[Finding]


def read_ahead(root: Path, facts: Iterable[FileFacts]) -> Iterator[tuple[str, Layout]]:
    """The part of the join that needs no report, a file at a time, so that it can be done while the tests run."""
    room = _LINES_AHEAD
    for file in facts:
        if (room := room - file.loc) < 0:
            return
        if layout := _layout(root, file):
            _ = layout.own_lines, layout.shared_lines
            yield file.path, layout


def join(
    root: Path,
    files: Sequence[str],
    facts: Sequence[FileFacts],
    report: Sequence[FileCoverage],
    ahead: Mapping[str, Layout] = {},
) -> Joined:
    """`files` is every file of the tree, and `facts` are those being scored."""
    matcher = PathMatcher(root, files)
    places = list({(record.path, record.roots, record.import_path) for record in report})
    matches = dict(zip(places, without_strays([matcher.resolve(*place) for place in places]), strict=True))
    records = defaultdict(list)
    for record in report:
        if file := matches[record.path, record.roots, record.import_path].file:
            records[file].append(record)
    reported = {_neighbourhood(file) for file in records}
    measures = {}
    for scored in facts:
        layout = ahead.get(scored.path) or (_layout(root, scored) if reported else None)
        measures[scored.path] = _measures(scored, layout, records.get(scored.path, []), reported)
    by_path = [(place[0], match) for place, match in matches.items()]
    return Joined(measures, _ties(by_path, measures.keys()) + _misses(by_path))


def _neighbourhood(file: str) -> _Neighbourhood:
    return posixpath.dirname(file), language_of(file)


def _layout(root: Path, facts: FileFacts) -> Layout | None:
    try:
        return Layout(facts, decode((root / facts.path).read_bytes()).split("\n")) if facts.functions else None
    except OSError:
        return None  # A test removed the file after it was parsed.


def _measures(
    facts: FileFacts,
    layout: Layout | None,
    records: Sequence[FileCoverage],
    reported: Collection[_Neighbourhood],
) -> list[Measure]:
    if not (reported and layout):
        return [MISSING] * len(facts.functions)
    if records:
        return measure_file(layout, records)
    return measure_unreported(layout, neighbours_reported=_neighbourhood(facts.path) in reported)


def _ties(matches: Sequence[tuple[str, Match]], scored: Collection[str]) -> list[Finding]:
    ties = {path: match.files for path, match in matches if not match.file and any(f in scored for f in match.files)}
    if not ties:
        return []
    first = min(ties)
    return [_finding(ties, f"several files ({first} could be {' or '.join(ties[first][:_NAMED])})")]


def _misses(matches: Sequence[tuple[str, Match]]) -> list[Finding]:
    misses = {path for path, match in matches if not (match.files or match.foreign) and language_of(path)}
    return [_finding(misses, f"no file ({', '.join(sorted(misses)[:_NAMED])})")] if misses else []


def _finding(paths: Collection[str], what: str) -> Finding:
    """One for all of the paths, since one wrong setting is usually behind them."""
    verb = "matches" if len(paths) == 1 else "match"
    message = f"{counted(len(paths), 'path')} in the coverage report {verb} {what}."
    return finding("coverage.unmatched", message, evidence={"count": len(paths), "paths": sorted(paths)[:_KEPT]})
