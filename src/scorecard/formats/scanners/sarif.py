"""SARIF 2.1.0 from any tool."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import unquote

from scorecard.formats.scanners.alert import Alert, Alerts, alert, each

Node = dict[str, Any]

_SEVERITIES = {"error": "error", "warning": "warning", "note": "note", "none": "note"}
_SECURITY_TOOL = re.compile(r"bandit|semgrep|codeql|snyk|trivy|gosec|brakeman|grype|checkov|tfsec|leaks|trufflehog|osv")
_MOST_BASES = 10


def read(document: Node) -> Alerts:
    return each(document["runs"], _run)


def _run(run: Node) -> Alerts:
    components = [run["tool"]["driver"], *run["tool"].get("extensions", ())]
    rules = {rule.get("id"): rule for component in components for rule in component.get("rules") or ()}
    return each(run.get("results") or (), partial(_result, run, rules))


def _result(run: Node, rules: Node, result: Node) -> Iterator[Alert]:
    if not _is_open(result):
        return
    driver = run["tool"]["driver"]
    rule_id = result.get("ruleId") or result.get("rule", {}).get("id") or driver["rules"][result["ruleIndex"]]["id"]
    rule = rules.get(rule_id, {})
    properties = rule.get("properties", {}) | result.get("properties", {})
    place = (result.get("locations") or [{}])[0].get("physicalLocation", {})
    yield alert(
        tool=driver["name"],
        code=rule_id,
        message=_message(result["message"], rule, driver),
        severity=_SEVERITIES[result.get("level") or rule.get("defaultConfiguration", {}).get("level", "warning")],
        file=_path(place.get("artifactLocation", {}), run),
        line=place.get("region", {}).get("startLine"),
        end_line=place.get("region", {}).get("endLine"),
        security=_is_security(driver["name"], properties),
        effort_minutes=round(float(properties["effortMinutes"])) if "effortMinutes" in properties else None,
    )


def _is_open(result: Node) -> bool:
    suppressed = any(note.get("status", "accepted") == "accepted" for note in result.get("suppressions") or ())
    passed = result.get("kind") in ("pass", "notApplicable") or result.get("baselineState") == "absent"
    return not (suppressed or passed)


def _is_security(tool: str, properties: Node) -> bool:
    tagged = "security-severity" in properties or "security" in properties.get("tags", ())
    return tagged or bool(_SECURITY_TOOL.search(tool.lower()))


def _message(message: Node, rule: Node, driver: Node) -> str:
    strings = driver.get("globalMessageStrings", {}) | rule.get("messageStrings", {})
    text: str = message["text"] if "text" in message else strings[message["id"]]["text"]
    if arguments := message.get("arguments"):
        return re.sub(r"\{(\d+)\}|([{}])\2", lambda match: match[2] or str(arguments[int(match[1])]), text)
    return text


def _path(location: Node, run: Node) -> str | None:
    if "uri" not in location and "index" in location:
        location = run["artifacts"][location["index"]]["location"]
    uri: str = location.get("uri", "")
    for _ in range(_MOST_BASES):
        location = run.get("originalUriBaseIds", {}).get(location.get("uriBaseId"), {})
        uri = uri if uri.startswith(("file:", "/")) else location.get("uri", "") + uri
    # The path matcher decodes a file: URL itself.
    return (uri if uri.startswith("file:") else unquote(uri)) or None
