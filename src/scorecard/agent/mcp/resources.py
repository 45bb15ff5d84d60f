"""The two resources. Both are of the last run, by any interface; reading one runs nothing."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from scorecard.agent.mcp.latest import NO_RUN, caveats, latest
from scorecard.agent.mcp.summary import summary
from scorecard.report import render
from scorecard.report.json import encode
from scorecard.report.view import View
from scorecard.workspace.git import Git


class Resource(NamedTuple):
    name: str
    description: str
    mime_type: str
    read: Callable[[Path], str]


def _metrics(root: Path) -> str:
    card = latest(root)
    return encode(summary(card, caveats(root, card)) if card.gates else {"verdict": None, "notes": [NO_RUN]})


def _sarif(root: Path) -> str:
    git = Git.find(root)
    prefix = git.ask("rev-parse", "--show-prefix") if git else None
    return render(latest(root), "sarif", View(root=root, folder_in_repository=prefix or ""))


RESOURCES = {
    "sonar://metrics/current": Resource(
        "metrics", "The last run's verdict, gates, scores, ratings and metrics.", "application/json", _metrics
    ),
    "sonar://reports/latest.sarif": Resource(
        "sarif", "The last run's findings and those ingested since. It can be long.", "application/sarif+json", _sarif
    ),
}
