"""Reads the findings of outside scanners, telling their formats apart by content."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from scorecard.errors import ReportError
from scorecard.formats.scanners import native, sarif
from scorecard.formats.scanners.alert import Alert, Alerts
from scorecard.formats.source import Unreadable, open_report

READERS: dict[str, Callable[[Any], Alerts]] = {
    "sarif": sarif.read,
    "eslint": native.eslint,
    "semgrep": native.semgrep,
    "bandit": native.bandit,
    "stryker": native.stryker,
    "dart": native.dart_json,
    "dotnet-format": native.dotnet_format,
}
# A key that only that format has, at its top or in its first item. Bandit has `results` too, so it comes first.
_TELLING_KEYS = {
    "runs": "sarif",
    "filePath": "eslint",
    "metrics": "bandit",
    "generated_at": "bandit",
    "files": "stryker",
    "diagnostics": "dart",
    "FilePath": "dotnet-format",
    "results": "semgrep",
}


def read_alerts(path: Path, scanner: str | None = None) -> list[Alert | None]:
    """None stands for a malformed entry. `scanner` is a key of `READERS`, for when the format is known."""
    with open_report(path, "scanner report") as source:
        if source.head[0] not in "[{":
            if scanner in (None, "dart") and (problems := native.dart_problems(source.lines())):
                return [problem.alert for problem in problems]
            raise Unreadable("it is not JSON, nor the output of `dart analyze --format=machine`")
        document = msgspec.json.decode(source.utf8())
        name = scanner or _format_of(document)
        try:
            return list(READERS[name](document))
        except (LookupError, TypeError):
            raise Unreadable(f"it does not have the shape of {name}'s output") from None


def read_all_alerts(path: Path, scanner: str) -> list[Alert]:
    """For a tool that sc ran itself, where a malformed entry would be a finding lost."""
    alerts = read_alerts(path, scanner)
    if None in alerts:
        raise ReportError(f"{scanner} wrote a report with entries that cannot be read")
    return list(filter(None, alerts))


def _format_of(document: Any) -> str:
    if document == []:
        return "eslint"
    top = document[0] if isinstance(document, list) else document
    if isinstance(top, dict) and isinstance(results := top.get("results"), list) and "test_id" in str(results[:1]):
        return "bandit"
    if name := next((name for key, name in _TELLING_KEYS.items() if isinstance(top, dict) and key in top), None):
        return name
    raise Unreadable(f"it is in none of these formats: {', '.join(READERS)}")
