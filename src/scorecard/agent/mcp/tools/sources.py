"""The tools that read the sources and run nothing."""

from pathlib import Path

from scorecard import formula, model
from scorecard.agent.harness import find_harness
from scorecard.agent.mcp.paging import LIST_BYTES, Limit, Offset, clipped, page
from scorecard.agent.mcp.project import Project, masked
from scorecard.agent.mcp.tool import Answer, FilePath, Record, Tool
from scorecard.analysis.explain import threshold_at
from scorecard.analysis.hotspots import find_hotspots
from scorecard.analysis.listing import list_functions
from scorecard.analysis.projects import list_projects
from scorecard.errors import ScorecardError

_MOST_TESTS = 10
_EVIDENCE = {
    "coverage": "The last run's tests ran some of it.",
    "inline": "It holds tests of its own.",
    "name": "A test file is named after it. That is a hint; analyze_paths measures it.",
    "mention": "A test file refers to it. That is a hint; analyze_paths measures it.",
    None: "No test reaches it. Before you change it, write one for the behaviour that must stay.",
}


class Function(Record, kw_only=True):
    symbol: str
    start_line: int
    end_line: int
    cc: int
    percent_needed: int | None = 0


class Outline(Answer, kw_only=True):
    file: str
    language: str
    loc: int
    threshold: float
    total: int
    functions: tuple[Function, ...]


class AnalyzeFileAst(Tool):
    """Lists a file's functions, most complex first, with their cyclomatic complexity (cc). percent_needed is the
    coverage that a function needs to pass: absent if none, null if only splitting it would do. It runs nothing."""

    file_path: FilePath
    offset: Offset = 0

    def run(self, project: Project) -> Outline:
        file, config = project.file(self.file_path), project.config()
        listing = masked(list_functions(project.root, [Path(file)], config, tests=True))
        if reason := listing.files[0].skipped if listing.files else ", ".join(listing.left_out):
            raise ScorecardError(f"{file} is not scored: {reason}.")
        threshold = threshold_at(project.root, config, file)

        def shown(row: model.ListedFunction) -> Function:
            return Function(
                symbol=clipped(row.symbol, 150),
                start_line=row.start_line,
                end_line=row.end_line,
                cc=row.cc,
                percent_needed=formula.percent_needed(row.cc, threshold),
            )

        rows = sorted(listing.functions, key=lambda row: -row.cc)
        functions, more = page(rows, shown, "analyze_file_ast again", self.offset)
        (listed,) = listing.files
        notes = ["The parser did not understand all of it, so the counts are approximate."] * listed.approximate
        return Outline(
            file=file,
            language=listed.language,
            loc=listed.loc,
            threshold=threshold,
            total=len(rows),
            functions=functions,
            notes=(*notes, *(f"Left out: {len(names):,} {why}." for why, names in listing.left_out.items())),
            more=more,
        )


class Tested(Answer, kw_only=True):
    file: str
    has_test: bool
    basis: str | None
    tests: tuple[str, ...] = ()


class RequireTestHarness(Tool):
    """Says whether any test reaches a source file, from the last run's coverage or else from the tests' names and
    imports. Call it before you edit a file. It runs nothing."""

    file_path: FilePath

    def run(self, project: Project) -> Tested:
        file = project.inside(self.file_path)
        if (project.root / file).is_dir():
            raise ScorecardError(f"{self.file_path} is a folder. Name a source file.")
        harness = find_harness(project.root, file)
        notes = [_EVIDENCE[harness.basis]] + [f"There is no file {file} yet."] * (not (project.root / file).exists())
        tests = harness.tests[:_MOST_TESTS]
        notes += [f"Only {len(tests)} of {len(harness.tests):,} test files are listed."] * (tests != harness.tests)
        return Tested(file=file, has_test=harness.reached, basis=harness.basis, tests=tests, notes=tuple(notes))


class Spot(Record, kw_only=True):
    file: str
    churn: int
    dependents: int
    coverage: float | None
    crap_max: float
    score: float
    test_first: str = ""
    line: int = 0
    reach: model.Reach | None = None


class Ranking(Answer, kw_only=True):
    total: int
    hotspots: tuple[Spot, ...]


class Hotspots(Tool):
    """Ranks the files where a test pays most, by recent commits (churn), the files that depend on them and their worst
    CRAP, and names the function to test first. It uses the last run's coverage; where there is none, `reach` hints
    whether a test calls that function. It runs nothing."""

    limit: Limit = 0
    offset: Offset = 0

    def run(self, project: Project) -> Ranking:
        found = masked(find_hotspots(project.root, project.config()))
        spots, more = page(found.hotspots, _spot, "hotspots again", self.offset, self.limit, LIST_BYTES - 500)
        return Ranking(total=len(found.hotspots), hotspots=spots, notes=found.notes, more=more)


def _spot(spot: model.Hotspot) -> Spot:
    first = spot.test_first
    return Spot(
        file=spot.file,
        churn=spot.churn,
        dependents=spot.dependents,
        coverage=spot.coverage,
        crap_max=spot.crap_max,
        score=spot.score,
        test_first=clipped(first.symbol, 150) if first else "",
        line=first.start_line if first else 0,
        reach=first.reach if first else None,
    )


class Projects(Answer, kw_only=True):
    total: int
    projects: tuple[model.ListedProject, ...]


class ListProjects(Tool):
    """Lists the repository's projects, each with its name, path and pack (its language and tools)."""

    offset: Offset = 0

    def run(self, project: Project) -> Projects:
        listed = list_projects(project.root, project.config())
        projects, more = page(listed, lambda each: each, "list_projects again", self.offset)
        return Projects(total=len(listed), projects=projects, more=more)
