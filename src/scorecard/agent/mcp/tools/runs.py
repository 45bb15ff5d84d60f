"""The tools that run an analysis. They take a scope and nothing else: how to judge is the project's to say."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from scorecard.agent.mcp.paging import ANSWER_BYTES, size
from scorecard.agent.mcp.project import Project
from scorecard.agent.mcp.summary import Summary, summary, with_findings
from scorecard.agent.mcp.tool import Answer, FilePath, Tool
from scorecard.analysis.pipeline import analyze
from scorecard.analysis.request import Request
from scorecard.model import Scorecard
from scorecard.report import render
from scorecard.report.view import View

_NOT_SCANNERS = ("compile", "tests", "coverage", "complexity", "crap", "mutation", "llm")
_MARKDOWN_ROWS = 5


def _analyze(project: Project, request: Request) -> Scorecard:
    return analyze(request, project.config(request.flags), project.progress)


def _judged(project: Project, request: Request) -> Summary:
    card = _analyze(project, request)
    return with_findings(summary(card), card)


class AnalyzeDiff(Tool):
    """Builds, tests and lints the project, and judges what has changed, uncommitted and new files included. Call it
    before you call a change done. The same as `sc analyze --diff`. It takes as long as the tests do."""

    effect = "runs"
    base: Annotated[
        str,
        Meta(
            max_length=255,
            pattern="^[^\\x00]*$",
            description="A branch or commit; HEAD judges only uncommitted work. Default: the main branch.",
        ),
    ] = ""

    def run(self, project: Project) -> Summary:
        return _judged(project, Request(diff=self.base))


class AnalyzePaths(Tool):
    """Builds, tests and lints the project, and judges the given files or folders, old findings included. Build and
    test failures anywhere still count. It takes as long as the tests do."""

    effect = "runs"
    paths: Annotated[tuple[FilePath, ...], Meta(min_length=1)]

    def run(self, project: Project) -> Summary:
        return _judged(project, Request(paths=tuple(map(project.inside, self.paths))))


class ScoreProject(Tool):
    """Builds, tests, lints and judges the whole project: verdict, gates, scores, ratings and the worst findings. The
    same as `sc analyze`. To judge your own change, use analyze_diff."""

    effect = "runs"
    format: Annotated[
        Literal["json", "markdown", "md", "both"],
        Meta(description="markdown or md: a report for people. both: that report inside the JSON."),
    ] = "json"
    scope: Annotated[str, Meta(description="One sub-project, by a name or path from list_projects.")] = ""

    def run(self, project: Project) -> Summary:
        card = _analyze(project, Request(project=project.inside(self.scope) if self.scope else None))
        head = summary(card)
        if self.format == "json":
            return with_findings(head, card)
        view = View(top=_MARKDOWN_ROWS, most_bytes=max(ANSWER_BYTES - size(head), 3000))
        more = "Call list_findings for every finding and its id." if card.findings else ""
        return replace(head, markdown=render(card, "md", view), more=more)

    def text(self, answer: Answer) -> str:
        if isinstance(answer, Summary) and self.format in ("markdown", "md"):
            return f"{answer.markdown}\n{answer.more}"
        return super().text(answer)


class AutoScan(Tool):
    """Runs the project's linter, Bandit and Semgrep where it configures them, and the secret, dependency and other
    static checks, on the whole project. No build or test runs, so it cannot show that a change is done."""

    effect = "runs"

    def run(self, project: Project) -> Summary:
        note = "This verdict is on the scanners alone: no build or test ran. analyze_diff judges a change."
        # As a list of paths, so that it adds no line to the history of whole runs.
        card = _analyze(project, Request(paths=(".",), flags={"engines": dict.fromkeys(_NOT_SCANNERS, False)}))
        return with_findings(summary(card, [note]), card)
