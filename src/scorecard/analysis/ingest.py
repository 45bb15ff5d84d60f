"""Stores an outside scanner's findings, for later scorecards."""

import os
from pathlib import Path

from filelock import FileLock
from msgspec import Struct
from msgspec.structs import replace

from scorecard.engines import secrets
from scorecard.engines.ingest import STORED, distinct, never_milder, placed_findings, still_true, to_store
from scorecard.errors import ReportError, ScorecardError, unknown
from scorecard.formats.scanners import READERS, read_alerts
from scorecard.store import Store
from scorecard.workspace.files import open_workspace
from scorecard.workspace.report_paths import PathMatcher
from scorecard.workspace.scratch import private_folder

_OTHER_NAMES = {"dart-analyze": "dart", "dart-analyzer": "dart"}


class Ingested(Struct, frozen=True):
    added: int
    duplicates: int
    malformed: int
    unplaced: int
    """They name no file of the project, so nothing could ever clear them."""
    stored: int
    """All that later scorecards will show, from this file and earlier ones."""


def ingest_file(
    folder: Path, report: Path, *, scanner: str | None = None, tool: str | None = None, trusted: bool = True
) -> Ingested:
    """`scanner` names the format, and `tool` replaces the name that the report gives itself.

    A report that is not `trusted` cannot soften a stored finding, and its effort figures, which would reach the
    `rating` gate, are passed over.
    """
    if not report.exists():
        raise ScorecardError(f"there is no file {report}. Check the path.")
    workspace, store = open_workspace(folder), Store(folder)
    entries = read_alerts(report, scanner and _format_named(scanner))
    alerts = [replace(alert, tool=tool or alert.tool) for alert in entries if alert]
    alerts = alerts if trusted else [replace(alert, effort_minutes=None) for alert in alerts]
    placed = list(placed_findings(alerts, PathMatcher(workspace.root, workspace.files)))
    masker = secrets.Masker(secrets.scan(workspace.root, workspace.files).values, os.environ)
    with FileLock(store.path_to_write(f"{STORED}.lock")):
        earlier = still_true(folder, workspace.root)
        later = masker.deep([replace(f, rule=masker.text(f.rule)) for f in placed])
        findings = distinct([*earlier, *later]) if trusted else never_milder(earlier, later)
        store.save(STORED, to_store(findings, workspace.root))
    added = len(findings) - len(earlier)
    return Ingested(added, len(placed) - added, len(entries) - len(alerts), len(alerts) - len(placed), len(findings))


def ingest(folder: Path, data: bytes, *, scanner: str | None = None, tool: str | None = None) -> Ingested:
    """For a report that an agent has typed."""
    with private_folder() as scratch:
        (scratch / "report").write_bytes(data)
        try:
            return ingest_file(folder, scratch / "report", scanner=scanner, tool=tool, trusted=False)
        except ReportError as error:
            raise ReportError(str(error).replace(str(scratch / "report"), "the report")) from error


def forget_ingested(folder: Path) -> None:
    (Store(folder).folder / STORED).unlink(missing_ok=True)


def _format_named(scanner: str) -> str:
    name = scanner.strip().lower().replace("_", "-").replace(" ", "-")
    name = _OTHER_NAMES.get(name, name)
    if name not in READERS:
        raise ScorecardError(unknown("scanner", scanner, READERS))
    return name
