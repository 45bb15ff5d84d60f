"""What a maintainer needs to know, as Markdown with no secret in it."""

import os
import re
from collections import Counter
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from scorecard.analysis.checkup import as_text, check_up
from scorecard.engines import secrets
from scorecard.errors import ScorecardError
from scorecard.model import Scorecard
from scorecard.store import Store
from scorecard.text import percent, printable
from scorecard.workspace.files import open_workspace

_QUESTIONS = "## What happened\n\n<!-- The command that you ran, what you expected, and what it did. -->\n"


def bug_report(folder: Path, explicit_config: Path | None = None) -> str:
    card = Store(folder).last_scorecard()
    sections = {
        "Versions": _versions(),
        "sc doctor": as_text(check_up(folder, explicit_config)).splitlines(),
        "Last analysis": _summary(card) if card else ["None is stored."],
    }
    report = "\n".join(["# Scorecard bug report\n", _QUESTIONS, *(_section(*each) for each in sections.items())])
    return _without_home(secrets.Masker(_secrets_in(folder), os.environ).text(report))


def _section(title: str, lines: list[str]) -> str:
    body = "\n".join(map(printable, lines))
    fence = max(["``", *re.findall("`+", body)], key=len) + "`"
    return f"## {title}\n\n{fence}text\n{body}\n{fence}\n"


def _versions() -> list[str]:
    """Those of sc, of other people's packs, and of the libraries that sc needs."""
    plugins = [entry.dist.name for entry in metadata.entry_points(group="scorecard") if entry.dist]
    needed = [re.split(r"[^\w.-]", line)[0] for line in metadata.requires("scorecard-cli") or () if ";" not in line]
    return [f"{name} {_version(name)}" for name in dict.fromkeys([*sorted(plugins), *needed])]


def _version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "is not installed"


def _summary(card: Scorecard) -> list[str]:
    """Counts and commands, but no finding's text, which may quote the code."""
    rules = Counter(finding.rule for finding in card.findings)
    return [
        f"{card.verdict} from sc {card.version}, pack {card.pack}, scope {card.scope.mode}, {card.duration_ms} ms",
        f"{card.metrics.files} files, {card.metrics.functions} functions, coverage {percent(card.metrics.coverage)}",
        *(f"gate {gate.id}: {gate.status}" + (f" ({gate.reason})" if gate.reason else "") for gate in card.gates),
        *(f"rule {rule}: {count}" for rule, count in sorted(rules.items())),
        *(f"{run.engine} on the {run.runner}, exit {run.exit_code}: {run.command}" for run in card.runs),
    ]


def _secrets_in(folder: Path) -> list[str]:
    with suppress(ScorecardError):  # the doctor's section says why the tree cannot be read
        workspace = open_workspace(folder)
        return list(secrets.scan(workspace.root, workspace.files).values)
    return []


def _without_home(text: str) -> str:
    """The home folder's path gives away the user's name."""
    home = os.path.expanduser("~").rstrip("/")
    return re.sub(rf"(?<![\w/]){re.escape(home)}(?![\w.-])", "~", text) if home else text
