"""SARIF 2.1.0, within what GitHub code scanning accepts."""

import re
from typing import Any
from urllib.parse import quote

from scorecard.model import EXIT_CODES, Finding, Scorecard
from scorecard.report.json import encode
from scorecard.report.places import locator
from scorecard.report.view import View, left_out_notice, one_line, worst_first
from scorecard.rules import rule_for

_MOST_RESULTS = 5000
"""GitHub keeps no more."""
_SECURITY_SEVERITY = {"error": "8.0", "warning": "5.0", "note": "2.0"}


def render(card: Scorecard, view: View) -> str:
    shown = worst_first(card)[:_MOST_RESULTS]
    locate = locator(card, view)
    rules = {finding.rule: finding for finding in reversed(shown)}
    notices = [left_out_notice(len(card.findings) - len(shown))] * (len(shown) < len(card.findings))
    run = {
        "tool": {
            "driver": {"name": "Scorecard", "version": card.version, "rules": [_rule(rules[r]) for r in sorted(rules)]}
        },
        "automationDetails": {"id": f"sc/{_category(card, view)}"},
        "invocations": [
            {
                "executionSuccessful": card.verdict != "error",
                "exitCode": EXIT_CODES[card.verdict],
                "toolExecutionNotifications": [{"level": "warning", "message": {"text": text}} for text in notices],
            }
        ],
        "results": [_result(finding, *locate(finding)) for finding in shown],
    }
    return encode({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _category(card: Scorecard, view: View) -> str:
    """An upload replaces the last one of its category, so each folder and each CI job needs its own."""
    projects = "".join(f"{project.path}/" for project in card.projects) if card.part else ""
    shard = f"shard-{card.part.shard}/" if card.part and card.part.shards > 1 else ""
    return view.folder_in_repository + projects + shard


def _rule(example: Finding) -> dict[str, Any]:
    rule = rule_for(example.rule)
    summary = rule.summary if rule else f"Reported by an outside scanner as {example.rule}."[:1000]
    properties: dict[str, object] = {"tags": [example.dimension or "scorecard"]}
    if example.dimension == "security" and example.engine != "sca":
        properties["security-severity"] = _SECURITY_SEVERITY[example.severity]
    return {
        "id": example.rule,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": summary},
        "help": {"text": rule.fix if rule else example.suggested_action},
        "defaultConfiguration": {"level": rule.severity if rule else example.severity},
        "properties": properties,
    }


def _result(finding: Finding, file: str, line: int) -> dict[str, Any]:
    place = {"artifactLocation": {"uri": quote(file)}, "region": {"startLine": line}}
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        # `[text](target)` would be a link.
        "message": {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", one_line(finding))},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"scorecardId/v1": finding.id},
    }
