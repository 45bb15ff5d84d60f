"""Annotations for a GitHub Actions log."""

from scorecard.model import Finding, Scorecard
from scorecard.report.places import locator
from scorecard.report.view import View, headline, left_out_notice, one_line, worst_first
from scorecard.text import printable, without_log_commands

# A step shows ten of each level and drops the rest. The verdict takes one notice.
_LEVELS = {"error": ("error", 10), "warning": ("warning", 10), "note": ("notice", 9)}


def render(card: Scorecard, view: View) -> str:
    findings, locate = [found for found in worst_first(card) if not found.known], locator(card, view)
    lines = [
        _annotation(level, finding, *locate(finding))
        for severity, (level, most) in _LEVELS.items()
        for finding in [found for found in findings if found.severity == severity][:most]
    ]
    left_out = f" {left_out_notice(len(findings) - len(lines))}" if len(findings) > len(lines) else ""
    lines.append(f"::notice title=Scorecard::{_data(f'{card.verdict.upper()}: {headline(card)}.{left_out}')}")
    return "".join(f"{line}\n" for line in lines)


def _annotation(level: str, finding: Finding, file: str, line: int) -> str:
    return f"::{level} file={_property(file)},line={line},title={_property(finding.rule)}::{_data(one_line(finding))}"


def _data(text: str) -> str:
    return without_log_commands(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(printable(text)).replace(":", "%3A").replace(",", "%2C")
