"""The tools that look into the last run."""

from fnmatch import fnmatchcase
from typing import Annotated

from msgspec import Meta

from scorecard.agent.mcp.latest import caveats, latest
from scorecard.agent.mcp.paging import LIST_BYTES, Limit, Offset, clipped, page, size
from scorecard.agent.mcp.project import Project
from scorecard.agent.mcp.summary import ShortFinding, by_rule, short
from scorecard.agent.mcp.tool import Answer, Tool
from scorecard.analysis.explain import PLACE, explain
from scorecard.model import Finding, Verdict
from scorecard.report.explanation import render
from scorecard.report.view import context, worst_first

_LONGEST_LINE = 240
_SOURCE_BYTES = 3400
"""Indented source takes more tokens a byte than the other answers do."""


class Findings(Answer, kw_only=True):
    verdict: Verdict | None
    scope: str = ""
    total: int
    by_rule: dict[str, int]
    findings: tuple[ShortFinding, ...]


class ListFindings(Tool):
    """Lists the findings of the last analysis, and those ingested since, worst first. It runs nothing."""

    rule: Annotated[str, Meta(description="A rule, such as test.failed, or a family, such as secrets.")] = ""
    file: Annotated[str, Meta(description="A file or folder.")] = ""
    limit: Limit = 0
    offset: Offset = 0

    def run(self, project: Project) -> Findings:
        card, place = latest(project.root), project.inside(self.file)
        wanted = [found for found in worst_first(card) if self._has_rule(found) and _is_in(found, place)]
        counts = {} if self.offset else by_rule(wanted or card.findings)
        findings, more = page(wanted, short, "list_findings again", self.offset, self.limit, LIST_BYTES - size(counts))
        unmatched = ["No finding matches. by_rule counts those that there are."] * bool(counts and not wanted)
        return Findings(
            verdict=card.verdict if card.gates else None,
            scope=", ".join(context(card)) if card.gates else "",
            total=len(wanted),
            by_rule=counts,
            findings=findings,
            notes=(*caveats(project.root, card), *unmatched),
            more=more,
        )

    def _has_rule(self, finding: Finding) -> bool:
        family = f"{finding.rule}.".startswith(f"{self.rule.rstrip('.')}.")
        return not self.rule or family or fnmatchcase(finding.rule, self.rule)


def _is_in(finding: Finding, place: str) -> bool:
    return place == "." or f"{finding.file or finding.project or ''}/".startswith(f"{place}/")


class Explained(Answer, kw_only=True):
    rule: str = ""
    remedies: tuple[str, ...] = ()
    lines: tuple[str, ...]


class Explain(Tool):
    """Explains a finding, a rule or a function. For a function it marks each decision and each untested line, and
    gives the least coverage or splitting that would pass. For a failed build or test it gives the tool's output."""

    id: Annotated[str, Meta(min_length=1, max_length=4096, description="A finding's id, a rule's id, or FILE:LINE.")]
    offset: Offset = 0

    def run(self, project: Project) -> Explained:
        place = PLACE.fullmatch(self.id)
        what = f"{project.inside(place[1])}:{place[2]}" if place else self.id
        explanation = explain(project.root, what, project.config(), latest(project.root))
        function, finding = explanation.function, explanation.finding
        if function:
            project.inside(function.file)  # a finding's file may have become a link since
        text = render(explanation).splitlines()
        lines, more = page(
            text, lambda line: clipped(line, _LONGEST_LINE), "explain again", self.offset, 0, _SOURCE_BYTES
        )
        rule = finding.rule if finding else (explanation.rule or {}).get("id", "")
        return Explained(rule=rule, remedies=function.remedies if function else (), lines=lines, more=more)
