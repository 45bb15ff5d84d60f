"""Ranks the files where a test pays most. Runs no tool and needs no pack."""

from pathlib import Path

from scorecard.config import Config
from scorecard.engines.hotspots.ranking import hotspot
from scorecard.model import Hotspots, Row, Scorecard
from scorecard.store import Store
from scorecard.workspace.churn import recent_churn
from scorecard.workspace.files import open_workspace

DEFAULT_DAYS = 365


def find_hotspots(folder: Path, config: Config, card: Scorecard | None = None, *, days: int = DEFAULT_DAYS) -> Hotspots:
    """Every file that has a scored function, riskiest first. Coverage is from `card`, or else the last scorecard."""
    card = card or Store(folder).last_scorecard()
    churn = recent_churn(open_workspace(folder).git, days)
    rows: dict[str, list[Row]] = {}
    for row in card.crap.worst if card else ():
        rows.setdefault(row.file, []).append(row)
    spots = (hotspot(own, churn.by_file.get(file, 0), 0, 0) for file, own in rows.items())
    ranked = tuple(sorted(spots, key=lambda spot: (-spot.score, spot.file)))
    return Hotspots(hotspots=ranked, days=days, commits=churn.commits, notes=tuple(filter(None, [churn.gap])))
