"""The scorecard: the one result that every interface returns and every report renders."""

from typing import Any, Literal

from msgspec import Struct, field

SCHEMA = 1

Severity = Literal["error", "warning", "note"]
Disposition = Literal["fix", "ask", "ignore"]
Status = Literal["pass", "fail", "skipped", "unavailable"]
Verdict = Literal["pass", "fail", "error"]
Basis = Literal["measured", "excluded", "not_built", "missing"]
Band = Literal["low", "moderate", "high", "severe", "critical"]
Reach = Literal["called", "reached", "unreached"]
Dimension = Literal["correctness", "efficiency", "maintainability", "security", "a11y"]
Grade = Literal["A", "B", "C", "D", "E"]

EXIT_CODES: dict[Verdict, int] = {"pass": 0, "fail": 1, "error": 2}
# Why shipped code is left out when nobody asked for that.
OTHER_LANGUAGE, NO_PROJECT = "in another pack's language", "in no project"
MUTANT_WORDS = {
    "killed": "killed",
    "survived": "survived",
    "timeout": "timed out",
    "unviable": "did not build",
    "uncovered": "not covered",
    "left": "not tried",
}


class Span(Struct, frozen=True):
    start_line: int
    end_line: int


class Finding(Struct, frozen=True, kw_only=True):
    """Made with `rules.finding`, which fills in what the rule decides."""

    id: str = ""
    rule: str
    engine: str
    severity: Severity
    disposition: Disposition
    dimension: Dimension | None
    effort_minutes: int
    file: str | None
    span: Span | None
    symbol: str | None
    message: str
    suggested_action: str
    evidence: dict[str, Any]
    project: str | None = None
    """In a monorepo, the path of the project that reported it."""
    fingerprint: str = ""
    """A hash of what it is about and not of where, so it stays the same when the code is moved."""
    known: bool = False
    """The baseline accepts it, which makes it a note."""


class Row(Struct, frozen=True, kw_only=True):
    """A scored function. One from a crap4j report whose source is not at hand has "" for a file and 0 for lines."""

    symbol: str
    file: str
    start_line: int
    end_line: int
    cc: int
    coverage: float | None
    basis: Basis
    crap: float
    effective_crap: float
    band: Band
    uncovered_lines: tuple[int, ...] = ()
    executable_lines: int = 0
    """What `coverage` is a share of: lines, or statements in Go."""
    reach: Reach | None = None
    """Where coverage is missing: whether the call graph leads here from a test. A hint that no gate reads."""


class Gate(Struct, frozen=True, kw_only=True):
    id: str
    status: Status
    passed: bool = field(name="pass")
    enforced: bool
    reason: str | None


class Ratings(Struct, frozen=True, kw_only=True):
    maintainability: Grade
    reliability: Grade
    security: Grade
    overall: Grade
    tdr_percent: float


class TestCounts(Struct, frozen=True):
    passed: int = 0
    failed: int = 0
    skipped: int = 0


class Metrics(Struct, frozen=True, kw_only=True):
    files: int
    loc: int
    functions: int
    coverage: float | None
    lines_covered: int
    lines_executable: int
    crap_max: float
    crap_over_threshold: int
    tests: TestCounts


class CrapTable(Struct, frozen=True):
    threshold: float
    worst: tuple[Row, ...]
    """Riskiest first."""
    digests: dict[str, str] = {}
    """A hash of each scored file, which tells later whether its rows still describe it."""


class Mutation(Struct, frozen=True, kw_only=True):
    status: Literal["ran", "partial", "skipped"] = "skipped"
    killed: int = 0
    survived: int = 0
    timeout: int = 0
    unviable: int = 0
    """Did not build."""
    uncovered: int = 0
    """On lines that no test runs. Only outside tools make these."""
    left: int = 0
    """Not tried, because a limit was reached."""
    score: float | None = None

    @property
    def summary(self) -> str:
        counts = {word: getattr(self, name) for name, word in MUTANT_WORDS.items()}
        return ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)


class GitState(Struct, frozen=True):
    head: str | None
    """None before the first commit."""
    dirty: bool


class Scope(Struct, frozen=True):
    mode: Literal["tree", "diff", "paths"] = "tree"
    base: str | None = None
    paths: tuple[str, ...] = ()


class Run(Struct, frozen=True, kw_only=True):
    """One command that was started."""

    engine: str
    command: str
    runner: Literal["host", "container"]
    exit_code: int | None
    """None when it was stopped."""
    duration_ms: int
    project: str | None = None


class ProjectResult(Struct, frozen=True):
    name: str
    path: str
    pack: str
    verdict: Verdict
    gates: tuple[Gate, ...]
    scores: dict[Dimension, float]
    metrics: Metrics


class Limits(Struct, frozen=True):
    """What a project's shards may each keep to, and yet exceed together."""

    max_violations: int
    max_rating: Grade
    minutes_per_line: float


class Part(Struct, frozen=True):
    """How a run was split over CI jobs, so that `sc merge` can tell whether it has every piece."""

    projects: tuple[str, ...] = ()
    """The paths of all the projects, where this scorecard has only one."""
    shard: int = 1
    shards: int = 1
    limits: dict[str, Limits] = {}
    """Of a shard, by project path."""


class BaselineState(Struct, frozen=True, kw_only=True):
    known: int
    new: int
    fixed: int | None
    """Entries that `sc baseline --prune` would drop. None unless the whole tree was analysed."""


class Scorecard(Struct, frozen=True, kw_only=True):
    schema: int = SCHEMA
    version: str
    repo: str
    pack: str | None
    intent: str | None = None
    git: GitState | None
    scope: Scope
    verdict: Verdict
    gates: tuple[Gate, ...]
    scores: dict[Dimension, float]
    ratings: Ratings
    metrics: Metrics
    crap: CrapTable
    mutation: Mutation = Mutation()
    findings: tuple[Finding, ...]
    engines_run: tuple[str, ...]
    engines_skipped: tuple[str, ...]
    duration_ms: int
    runs: tuple[Run, ...] = ()
    projects: tuple[ProjectResult, ...] = ()
    part: Part | None = None
    baseline: BaselineState | None = None
    left_out: dict[str, tuple[str, ...]] = {}
    """Source files and functions that were not scored, by reason."""


class Check(Struct, frozen=True):
    """What came of running one engine. Gates are decided from these."""

    engine: str
    state: Literal["ran", "skipped", "blocked", "missing", "broken"] = "ran"
    """`blocked` by a failed build; a tool is `missing`; `broken` is crashed or out of time."""
    reason: str | None = None
    findings: tuple[Finding, ...] = ()
    tolerated: bool = False
    """The findings are within an allowance, so they do not fail the gate."""


class ListedFunction(Struct, frozen=True):
    symbol: str
    file: str
    start_line: int
    end_line: int
    cc: int


class ListedFile(Struct, frozen=True, omit_defaults=True):
    file: str
    language: str
    loc: int
    approximate: bool = False
    skipped: str | None = None


class ListedProject(Struct, frozen=True):
    name: str
    path: str
    pack: str


class Listing(Struct, frozen=True):
    """The result of `sc complexity`."""

    functions: tuple[ListedFunction, ...]
    files: tuple[ListedFile, ...]
    left_out: dict[str, tuple[str, ...]]


class Hotspot(Struct, frozen=True, kw_only=True):
    file: str
    churn: int
    """The recent commits that changed it, under any of its names."""
    dependents: int
    """The shipped files that depend on it, directly or through others."""
    direct_dependents: int
    coverage: float | None
    crap_max: float
    score: float
    test_first: Row | None
    """The function whose CRAP tests would lower most. None if there is nothing left to cover."""


class Hotspots(Struct, frozen=True, kw_only=True):
    """The result of `sc hotspots`."""

    hotspots: tuple[Hotspot, ...]
    """Riskiest first."""
    days: int
    """How far back churn looks from the last commit; 0 is all of history."""
    commits: int
    notes: tuple[str, ...] = ()
    """Sentences on what the ranking lacks, such as a whole history or fresh coverage. Show them with it."""
    left_out: dict[str, tuple[str, ...]] = {}
