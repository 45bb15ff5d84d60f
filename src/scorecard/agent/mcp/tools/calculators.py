"""Arithmetic on numbers that the agent types. Nothing is stored, so none of them can reach a gate."""

from typing import Annotated

from msgspec import Meta

from scorecard import formula, scoring
from scorecard.agent.mcp.project import Project
from scorecard.agent.mcp.tool import Answer, FilePath, Tool
from scorecard.analysis.explain import threshold_at
from scorecard.model import Band, Grade

_NOTES = ("Computed from the numbers given. It measures nothing, and no gate uses it.",)


class Crap(Answer, kw_only=True):
    symbol: str
    file: str
    crap: float
    band: Band
    threshold: float
    over_threshold: bool
    percent_needed: int | None


class ComputeCrap(Tool):
    """A calculator: CRAP = cc^2 * (1 - coverage)^3 + cc, against the file's threshold, with the coverage needed to
    pass (null if only splitting would do). For measured numbers, use analyze_paths."""

    cyclomatic_complexity: Annotated[int, Meta(ge=1, le=10**6)]
    coverage_percent: Annotated[float, Meta(ge=0, le=100)]
    function_name: Annotated[str, Meta(min_length=1, max_length=500)]
    file_path: FilePath

    def run(self, project: Project) -> Crap:
        file, cc = project.inside(self.file_path), self.cyclomatic_complexity
        threshold = threshold_at(project.root, project.config(), file)
        crap = formula.crap(cc, self.coverage_percent / 100)
        return Crap(
            symbol=self.function_name,
            file=file,
            crap=round(crap, 2),
            band=formula.band(crap),
            threshold=threshold,
            over_threshold=formula.is_over(crap, threshold),
            percent_needed=formula.percent_needed(cc, threshold),
            notes=_NOTES,
        )


class Debt(Answer, kw_only=True):
    scope: str
    tdr_percent: float
    rating: Grade
    max_rating: Grade
    minutes_per_line: float


class ComputeTdr(Tool):
    """A calculator: the technical debt ratio, 100 * minutes / (minutes per line * lines), and its rating from A to E.
    For the measured ratio, use score_project."""

    remediation_minutes: Annotated[float, Meta(ge=0, le=10**12)]
    total_lines_of_code: Annotated[int, Meta(ge=1, le=10**12)]
    scope: Annotated[str, Meta(min_length=1, max_length=500, description="A label, such as project, module or file.")]

    def run(self, project: Project) -> Debt:
        settings = project.config().ratings
        percent, rating = scoring.debt(self.remediation_minutes, self.total_lines_of_code, settings.minutes_per_line)
        return Debt(
            scope=self.scope,
            tdr_percent=percent,
            rating=rating,
            max_rating=settings.max,
            minutes_per_line=settings.minutes_per_line,
            notes=_NOTES,
        )
