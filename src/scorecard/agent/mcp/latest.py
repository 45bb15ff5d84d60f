"""What is known of the project without running anything."""

from pathlib import Path

from msgspec.structs import replace

from scorecard import __version__, scoring
from scorecard.analysis.identify import fingerprinted, identified
from scorecard.engines import ingest
from scorecard.engines.secrets import Masker
from scorecard.model import Check, CrapTable, Metrics, Scope, Scorecard, TestCounts
from scorecard.store import LAST_SCORECARD, Store
from scorecard.text import counted
from scorecard.workspace.files import open_workspace

NO_RUN = "Nothing has been analysed here yet, so there is no verdict. Call analyze_diff or score_project."


def latest(root: Path) -> Scorecard:
    """The last scorecard, with what has been ingested since. Before the first run it has no gate and no verdict."""
    store = Store(root)
    card = store.last_scorecard() or _no_run()
    if card.gates and _modified(store.folder / ingest.STORED) <= _modified(store.folder / LAST_SCORECARD):
        return card
    added = ingest.check(ingest.still_true(root, root), [Check("", findings=card.findings)])
    (added,) = fingerprinted([added], root, Masker((), {}))
    own = [found for found in card.findings if found.engine != ingest.ENGINE]
    outside = [found for found in card.findings if found.engine == ingest.ENGINE]
    return replace(card, findings=(*own, *identified([*outside, *added.findings]))) if added.findings else card


def caveats(root: Path, card: Scorecard) -> tuple[str, ...]:
    """Why `card` may not hold for the tree as it is now."""
    if not card.gates:
        return (NO_RUN,)
    saved = _modified(Store(root).folder / LAST_SCORECARD)
    edited = [file for file in open_workspace(root).files if _modified(root / file) > saved]
    return (f"{counted(len(edited), 'file')} changed after this run. Analyse again for a verdict.",) * bool(edited)


def _modified(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def _no_run() -> Scorecard:
    counts = dict.fromkeys(["files", "loc", "functions", "lines_covered", "lines_executable", "crap_over_threshold"], 0)
    return Scorecard(
        version=__version__,
        repo=".",
        pack=None,
        git=None,
        scope=Scope(),
        verdict="error",
        gates=(),
        scores={},
        ratings=scoring.ratings((), 0, 1),
        metrics=Metrics(coverage=None, crap_max=0, tests=TestCounts(), **counts),
        crap=CrapTable(0, ()),
        findings=(),
        engines_run=(),
        engines_skipped=(),
        duration_ms=0,
    )
