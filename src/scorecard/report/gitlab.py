"""GitLab's Code Quality report."""

from typing import Any

from scorecard.model import Finding, Scorecard
from scorecard.report.json import encode
from scorecard.report.places import locator
from scorecard.report.view import View, left_out_notice, one_line, worst_first

_MOST_ISSUES = 10_000
_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(card: Scorecard, view: View) -> str:
    findings, locate = worst_first(card), locator(card, view)
    issues = [_issue(finding, *locate(finding), view) for finding in findings[:_MOST_ISSUES]]
    if left_out := len(findings) - len(issues):
        notice = {"description": left_out_notice(left_out), "check_name": "left_out", "severity": "info"}
        issues.append(issues[-1] | notice | {"fingerprint": f"{view.folder_in_repository}left_out"})
    return encode(issues)


def _issue(finding: Finding, file: str, line: int, view: View) -> dict[str, Any]:
    leak = finding.engine == "secrets"
    return {
        "description": one_line(finding),
        "check_name": finding.rule,
        "fingerprint": view.folder_in_repository + finding.id,
        "severity": "blocker" if leak else _SEVERITIES[finding.severity],
        "location": {"path": file, "lines": {"begin": line}},
    }
