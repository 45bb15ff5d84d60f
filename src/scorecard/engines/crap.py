"""Scores rows, and finds those that are too complex for their tests."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from scorecard import formula
from scorecard.config import Config, MissingPolicy
from scorecard.engines.coverage import Measure
from scorecard.engines.rows import Candidate
from scorecard.model import Check, Finding, Row
from scorecard.rules import as_known, finding
from scorecard.text import counted, line_ranges, percent
from scorecard.workspace.files import path_filter

BASELINE_SLACK = 0.01


class Scored(NamedTuple):
    row: Row
    measure: Measure
    scored_at: float
    """The coverage that went into the formula."""
    digest: str = ""
    cc_before: int | None = None
    """With a diff, its complexity at the base, unless it is new."""
    allowed: float | None = None
    """The CRAP that the baseline accepts."""


def score_rows(
    candidates: Sequence[Candidate], measures: Mapping[str, Sequence[Measure]], missing: MissingPolicy
) -> list[Scored]:
    measured = ((candidate, measures[candidate.file][candidate.place]) for candidate in candidates)
    return [_score(*pair, missing) for pair in measured if pair[1].basis != "missing" or missing != "skip"]


def _score(candidate: Candidate, measure: Measure, missing: MissingPolicy) -> Scored:
    function = candidate.function
    if measure.basis == "measured":
        scored_at = measure.covered / measure.executable
    else:
        scored_at = 0.0 if measure.basis == "missing" and missing == "pessimistic" else 1.0
    score = round(formula.crap(function.cc, scored_at), 2)
    row = Row(
        symbol=function.symbol,
        file=candidate.file,
        start_line=function.start_line,
        end_line=function.end_line,
        cc=function.cc,
        coverage=round(scored_at, 4) if measure.basis == "measured" else None,
        basis=measure.basis,
        crap=score,
        effective_crap=score,
        band=formula.band(score),
        uncovered_lines=measure.uncovered_lines,
        executable_lines=measure.executable,
    )
    return Scored(row, measure, scored_at, function.digest, candidate.before.cc if candidate.before else None)


def with_survivor(scored: Scored) -> Scored:
    """Tests that miss a change to the row count for nothing."""
    score = float(formula.crap(scored.row.cc, 0))
    return scored._replace(row=replace(scored.row, effective_crap=score, band=formula.band(score)))


def thresholds(config: Config) -> Callable[[str], float]:
    """A file's threshold: that of the last override that matches it, else the project's."""
    overrides = [(path_filter(override.paths), override.crap_threshold) for override in reversed(config.overrides)]
    return lambda file: next((limit for matches, limit in overrides if matches(file)), config.gates.crap_threshold)


def crap_check(rows: Sequence[Scored], config: Config) -> Check:
    if not rows:
        return Check("crap", "skipped", "no function to score")
    threshold_for = thresholds(config)
    by_row = [[_held(found, s) for found in _findings(s, threshold_for(s.row.file), config)] for s in rows]
    failing = sum(any(not found.known for found in findings) for findings in by_row)
    return too_complex(tuple(chain.from_iterable(by_row)), failing, config.gates.max_violations)


def too_complex(findings: tuple[Finding, ...], failing: int, max_violations: int) -> Check:
    """`failing` counts rows, which may have two findings each."""
    return Check(
        "crap",
        reason=f"{counted(failing, 'function')} too complex for the tests" if failing else None,
        findings=findings,
        tolerated=failing <= max_violations,
    )


def _held(found: Finding, scored: Scored) -> Finding:
    """The finding as the baseline leaves it."""
    found = replace(found, fingerprint=scored.digest)
    if scored.allowed is None:
        return found
    found = replace(found, evidence=found.evidence | {"baseline_crap": scored.allowed})
    if formula.is_over(scored.row.effective_crap, scored.allowed + BASELINE_SLACK):
        return replace(found, message=f"{found.message}; worse than the baseline's {scored.allowed:g}")
    return as_known(found)


def _findings(scored: Scored, threshold: float, config: Config) -> Iterator[Finding]:
    row = scored.row
    no_worse = scored.cc_before is not None and row.cc <= scored.cc_before and config.gates.edited == "worse"
    if is_over(scored, threshold) and not no_worse:
        message = f"CRAP {row.effective_crap:g} is over {threshold:g}: complexity {row.cc}, {_coverage(row)}"
        yield _finding("crap.over_threshold", message, row, threshold, advice(row, threshold))
    if row.cc >= config.gates.new_fn_untested_cc and scored.scored_at == 0 and scored.cc_before is None:
        state = "no test runs it" if row.basis == "measured" else "no coverage was measured"
        yield _finding("complexity.untested", f"Complexity {row.cc}, and {state}", row, threshold, None)


def is_over(scored: Scored, threshold: float) -> bool:
    row = scored.row
    exact = formula.crap(row.cc, scored.scored_at)
    # A surviving mutant, or a crap4j report, sets a score that the formula does not give.
    return formula.is_over(exact if round(exact, 2) == row.effective_crap else row.effective_crap, threshold)


def advice(row: Row, threshold: float) -> str:
    needed = formula.percent_needed(row.cc, threshold)
    if needed is None:
        return f"Split it: at complexity {row.cc} even full coverage would be over {threshold:g}."
    if row.effective_crap > row.crap and not formula.is_over(row.crap, threshold):
        return "Add tests that fail on its surviving mutants, or split it."
    lines = f" Uncovered lines: {line_ranges(row.uncovered_lines)}." if row.uncovered_lines else ""
    return f"Test it to {needed}% coverage, or split it.{lines}"


def _coverage(row: Row) -> str:
    if row.effective_crap > row.crap:
        return "scored as untested because a mutant survived"
    if row.basis == "measured":
        return f"{percent(row.coverage)} covered"
    return "coverage not measured" if row.basis == "missing" else "scored as fully covered"


def _finding(rule: str, message: str, row: Row, threshold: float, action: str | None) -> Finding:
    evidence = {
        "cc": row.cc,
        "coverage": row.coverage,
        "basis": row.basis,
        "crap": row.effective_crap,
        "threshold": threshold,
    }
    return finding(
        rule,
        message,
        file=row.file or None,
        line=row.start_line,
        end_line=row.end_line,
        symbol=row.symbol,
        action=action,
        evidence=evidence,
    )
