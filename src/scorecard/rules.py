"""The one table of engines, gates and rules."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from scorecard.model import Check, Dimension, Disposition, Finding, Severity, Span

ENGINES = (
    "compile", "tests", "coverage", "complexity", "crap", "sca", "secrets", "perf",
    "lint", "html", "links", "a11y", "spec", "mutation", "llm", "integrity",
)  # fmt: skip

GATES = {
    "types": "compile",
    "tests": "tests",
    "lint": "lint",
    "crap": "crap",
    "secrets": "secrets",
    "sca": "sca",
    "html": "html",
    "links": "links",
    "a11y": "a11y",
    "spec": "spec",
    "mutation": "mutation",
    "integrity": "integrity",
    "rating": None,
}
"""Each gate, in report order, with the engine that feeds it."""

DEFAULT_GATES = ("types", "tests", "crap", "secrets", "lint")
DIMENSIONS: tuple[Dimension, ...] = ("correctness", "efficiency", "maintainability", "security", "a11y")
EFFORT_MINUTES: dict[Severity, int] = {"error": 60, "warning": 30, "note": 10}


class Rule(NamedTuple):
    id: str
    """`family.*` stands for every rule of that family that has no row of its own."""
    engine: str
    gate: str | None
    dimension: Dimension | None
    severity: Severity
    summary: str
    fix: str


# fmt: off
_TABLE = (
    Rule("compile.error", "compile", "types", "correctness", "error",
         "The code does not compile.", "Fix the error at this line."),
    Rule("compile.failed", "compile", "types", "correctness", "error",
         "The build failed without naming a line.", "Run the build command and fix what it reports."),
    Rule("test.failed", "tests", "tests", "correctness", "error",
         "A test failed.", "Fix the code, or the test if it expects the wrong thing."),
    Rule("lint.failed", "lint", "lint", "correctness", "error",
         "The linter reported a problem.", "Fix what the linter reports."),
    Rule("crap.over_threshold", "crap", "crap", "maintainability", "error",
         "A function is too complex for how little of it is tested.", "Test its uncovered lines, or split it."),
    Rule("complexity.untested", "crap", "crap", "maintainability", "error",
         "A very complex function has no test at all.", "Write tests that call it and check the results."),
    Rule("secrets.*", "secrets", "secrets", "security", "error",
         "A credential is in a file that git would commit.",
         "Revoke it, then load it from the environment. If it is not real, add `sc:allow` to the line."),
    Rule("secrets.partial", "secrets", "secrets", "security", "error",
         "A text file is too large to scan whole.", "Ignore it in git, or add it to secrets.allow_paths."),
    Rule("secrets.unreadable", "secrets", "secrets", "security", "error",
         "A file could not be read, so it was not scanned.", "Make it readable, or add it to secrets.allow_paths."),
    Rule("spec.missing_file", "spec", "spec", "maintainability", "error",
         "A file that the spec names does not exist.", "Add the file, or correct the spec."),
    Rule("spec.missing_item", "spec", "spec", "maintainability", "error",
         "A symbol that the spec names is nowhere in the code.", "Implement it, or correct the spec."),
    Rule("spec.llm_gap", "llm", None, "maintainability", "warning",
         "A language model thinks that the code misses a requirement.", "Check the claim: a model can be wrong."),
    Rule("mutation.survivor", "mutation", "mutation", "maintainability", "error",
         "The code was changed, and every test still passed.",
         "Add a test that fails on this change. If it makes no difference, add `sc:no-mutate` to the line."),
    Rule("coverage.missing", "coverage", None, "maintainability", "warning",
         "No coverage was measured.", "Add tests, or supply a coverage report."),
    Rule("coverage.unmatched", "coverage", None, "maintainability", "warning",
         "A path in the coverage report matches no source file, or several.",
         "Write the report with paths that are absolute or relative to the project."),
    Rule("coverage.stale", "coverage", None, "maintainability", "warning",
         "A source file is newer than the coverage report.", "Run the tests again to refresh the report."),
    Rule("coverage.not_built", "coverage", None, None, "note",
         "Some functions are compiled out on this platform.", "Analyse on the other platforms too, to score them."),
    Rule("syntax.skipped", "complexity", None, "maintainability", "warning",
         "A source file could not be parsed, so its functions are not scored.",
         "Split the file, or add it to scope.exclude."),
    Rule("syntax.approximate", "complexity", None, None, "note",
         "The grammar could not parse part of a file, so its complexity may be off.",
         "Nothing, if the code compiles."),
    Rule("engine.unavailable", "", None, None, "warning",
         "A check should have run and could not.", "Install what is missing."),
)
# fmt: on

RULES = {rule.id: rule for rule in _TABLE}


def rule_for(rule_id: str) -> Rule | None:
    return RULES.get(rule_id) or RULES.get(rule_id.partition(".")[0] + ".*")


def finding(
    rule_id: str,
    message: str,
    *,
    file: str | None = None,
    line: int | None = None,
    end_line: int | None = None,
    symbol: str | None = None,
    action: str | None = None,
    engine: str | None = None,
    evidence: dict[str, Any] | None = None,
) -> Finding:
    """A finding of a rule in the table. It gets its id when the scorecard is assembled."""
    rule = rule_for(rule_id)
    if rule is None:
        raise KeyError(rule_id)
    return Finding(
        rule=rule_id,
        engine=engine or rule.engine,
        severity=rule.severity,
        disposition=disposition(rule.severity, rule.dimension),
        dimension=rule.dimension,
        effort_minutes=EFFORT_MINUTES[rule.severity] if rule.dimension else 0,
        file=file,
        span=Span(line, end_line or line) if line else None,
        symbol=symbol,
        message=message,
        suggested_action=action or rule.fix,
        evidence=evidence or {},
    )


def disposition(severity: Severity, dimension: Dimension | None) -> Disposition:
    if severity == "error":
        return "fix"
    return "ignore" if severity == "note" or dimension == "efficiency" else "ask"


def unavailable(engine: str, reason: str, fix: str, *, broken: bool = False, output: str = "") -> Check:
    """The check of an engine that should have run and could not."""
    evidence = {"output": output} if output else None
    notice = finding(
        "engine.unavailable", f"{engine} could not run: {reason}", action=fix, engine=engine, evidence=evidence
    )
    return Check(engine, "broken" if broken else "missing", reason, (notice,))


def as_known(found: Finding) -> Finding:
    effort = min(found.effort_minutes, EFFORT_MINUTES["note"])
    return replace(found, known=True, severity="note", disposition="ignore", effort_minutes=effort)


def turned_off(engine: str) -> Check:
    return Check(engine, "skipped", "turned off")
