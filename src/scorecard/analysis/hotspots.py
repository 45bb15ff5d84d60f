"""Ranks the files where a test pays most. Runs no tool and needs no pack."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from scorecard.analysis.reach import import_graph, read_code, with_reach
from scorecard.config import Config
from scorecard.discovery import Unit, find_units
from scorecard.engines.coverage.measure import MISSING
from scorecard.engines.crap import score_rows
from scorecard.engines.hotspots.ranking import hotspot
from scorecard.engines.rows import select
from scorecard.engines.secrets import Masker
from scorecard.engines.subject import Facts, Subject
from scorecard.errors import ScorecardError
from scorecard.languages import EXTENSIONS
from scorecard.model import Hotspots, Row, Scorecard
from scorecard.store import Store
from scorecard.text import counted, valid_unicode
from scorecard.workspace.churn import recent_churn
from scorecard.workspace.files import Workspace, open_workspace
from scorecard.workspace.scope import Scope
from scorecard.workspace.sources import Inventory, LeftOut, Source

DEFAULT_DAYS = 365

_Project = tuple[Unit, Inventory, Sequence[Source]]
"""The sources' paths are from the analysed folder."""


def find_hotspots(folder: Path, config: Config, card: Scorecard | None = None, *, days: int = DEFAULT_DAYS) -> Hotspots:
    """Every file that has a scored function, riskiest first. Coverage is from `card`, or else the last scorecard."""
    workspace, left_out = open_workspace(folder), LeftOut()
    card = card or Store(folder).last_scorecard()
    projects = list(_projects(workspace, config))
    sources = [source for _, _, own in projects for source in own]
    measured = bool(card and card.crap.digests)
    with ThreadPoolExecutor(1) as pool:
        history = pool.submit(recent_churn, workspace.git, days)
        files = read_code(workspace, sources)
        graph = import_graph(workspace, sources, files)
        untested = [row for project in projects for row in _rows(project, workspace, files, left_out, measured)]
        rows = _by_file(with_reach(_with_coverage(untested, files, card), graph))
        churn = history.result()
    spots = (
        hotspot(own, churn.by_file.get(file, 0), graph.dependents(file), graph.direct_dependents(file))
        for file, own in rows.items()
    )
    found = Hotspots(
        hotspots=tuple(sorted(spots, key=lambda spot: (-spot.score, spot.file))),
        days=days,
        commits=churn.commits,
        notes=tuple(filter(None, [churn.gap, *_gaps(rows, files, card)])),
        left_out=left_out.by_reason(),
    )
    return Masker((), os.environ).deep(found)


def _projects(workspace: Workspace, config: Config) -> Iterator[_Project]:
    try:
        units = find_units(workspace, config, {})
    except ScorecardError:  # No pack fits, or several do. Every language is then ranked.
        units = [Unit(".", workspace, config, ())]
    for unit in units:
        inventory = Inventory(unit.workspace, unit.config.scope, scripts_ship=any(p.scripts_ship for p in unit.packs))
        yield unit, inventory, [replace(source, path=unit.prefix + source.path) for source in inventory.sources]


def _rows(project: _Project, workspace: Workspace, files: Facts, left_out: LeftOut, measured: bool) -> list[Row]:
    """Those that `sc analyze` would score, as if they were untested."""
    unit, inventory, sources = project
    languages = _languages(unit, measured)
    left_out.add("in another pack's language", *(other.path for other in sources if other.language not in languages))
    paths = left_out.pick_sources([source for source in sources if source.language in languages])
    subject = Subject(workspace, unit.config, inventory, Scope(workspace, unit.config), ())
    selection = select([files[path] for path in paths], subject, left_out)
    measures = {file.path: [MISSING] * len(file.functions) for file in selection.files}
    return [scored.row for scored in score_rows(selection.candidates, measures, "pessimistic")]


def _languages(unit: Unit, measured: bool) -> set[str]:
    """Beside code with coverage, a language that no run measures would take every top place."""
    own = {language for pack in unit.packs for language in pack.languages}
    return own if own and measured else set(EXTENSIONS)


def _with_coverage(rows: Sequence[Row], files: Facts, card: Scorecard | None) -> list[Row]:
    """Takes the scorecard's rows for the files that have not changed since."""
    if card is None:
        return list(rows)
    known = defaultdict(list)
    for row in card.crap.worst:
        if row.basis != "missing" and row.file in files and card.crap.digests.get(row.file) == files[row.file].digest:
            known[row.file, row.start_line, row.end_line, row.cc].append(row)
    return [same.pop() if (same := known.get((r.file, r.start_line, r.end_line, r.cc))) else r for r in rows]


def _by_file(rows: Sequence[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.file, []).append(row)
    return groups


def _gaps(rows: Mapping[str, Sequence[Row]], files: Facts, card: Scorecard | None) -> Iterator[str]:
    if lacking := [file for file, own in rows.items() if any(row.basis == "missing" for row in own)]:
        yield from _coverage_gaps(lacking, files, card)
    if skipped := [file for file in files.values() if file.skipped]:
        first = f"{valid_unicode(skipped[0].path)}: {skipped[0].skipped}"
        yield f"{counted(len(skipped), 'file')} could not be parsed, and cannot be ranked ({first})."


def _coverage_gaps(lacking: Sequence[str], files: Facts, card: Scorecard | None) -> Iterator[str]:
    if card is None:
        yield "There is no scorecard yet, so every function counts as untested. `sc analyze` measures coverage."
        return
    stale = sum(card.crap.digests.get(file, files[file].digest) != files[file].digest for file in lacking)
    if stale:
        yield f"Edited since the last scorecard, so counted as untested: {counted(stale, 'file')}. Run `sc analyze`."
    if others := len(lacking) - stale:
        why = "" if card.scope.mode == "tree" else " It judged only a part of the tree; run `sc analyze` on all of it."
        yield f"The last scorecard lacks coverage in {counted(others, 'file')}, where code counts as untested.{why}"
