import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scorecard import formula, scoring
from scorecard.config import Gates
from scorecard.model import Check
from scorecard.rules import DEFAULT_GATES, GATES, finding, unavailable

ERROR = finding("lint.failed", "x")
WARNING = finding("coverage.missing", "x")
NOTE = finding("syntax.approximate", "x")


def verdict(checks, enforced=DEFAULT_GATES, **settings):
    return scoring.verdict(scoring.gates(checks, enforced), checks, Gates(**settings))


def test_scores_cost_a_quarter_per_error_and_a_twentieth_per_warning():
    scores = scoring.scores([ERROR, WARNING, WARNING, NOTE])
    assert (scores["correctness"], scores["maintainability"], scores["security"]) == (0.75, 0.9, 1)
    assert scoring.scores([ERROR] * 5)["correctness"] == 0


@pytest.mark.parametrize(("loc", "grade"), [(20, "A"), (19, "B"), (10, "B"), (5, "C"), (4, "D"), (2, "D"), (1, "E")])
def test_the_debt_ratio_sets_maintainability(loc, grade):
    ratings = scoring.ratings([WARNING], loc, 30)
    assert (ratings.maintainability, ratings.overall, ratings.tdr_percent) == (grade, grade, round(100 / loc, 2))


@pytest.mark.parametrize(("errors", "grade"), [(0, "A"), (1, "D"), (2, "D"), (3, "E")])
def test_errors_set_reliability(errors, grade):
    ratings = scoring.ratings([ERROR] * errors, 10_000, 30)
    assert (ratings.reliability, ratings.security, ratings.overall) == (grade, "A", grade)


def test_the_rating_gate_allows_its_limit():
    assert [scoring.rating_gate(grade, "C", ()).status for grade in "BCD"] == ["pass", "pass", "fail"]


@pytest.mark.parametrize(
    ("engine", "broken", "policy", "expected"),
    [
        ("tests", False, "error", "error"),
        ("compile", False, "warn", "pass"),
        ("tests", True, "warn", "error"),
        ("lint", False, "error", "pass"),
        ("lint", True, "error", "pass"),
        ("lint", False, "strict", "error"),
    ],
)
def test_a_gate_that_could_not_run(engine, broken, policy, expected):
    checks = [unavailable(engine, "no tool", "install", broken=broken)]
    assert verdict(checks, missing_tools=policy) == expected
    assert verdict(checks, enforced=(), missing_tools=policy) == "pass"


def test_no_verdict_wins_over_a_failure():
    assert verdict([Check("lint", findings=(ERROR,)), unavailable("tests", "no tool", "install")]) == "error"


def test_blocked_tests_fail_even_when_types_is_advisory():
    checks = [Check("compile", findings=(finding("compile.failed", "x"),)), Check("tests", "blocked", "build")]
    assert (verdict(checks, ["tests"]), verdict(checks, ["lint"])) == ("fail", "pass")


@given(st.lists(st.sampled_from(["ran", "skipped", "blocked", "missing", "broken"]), min_size=1, max_size=4))
def test_a_gate_passes_only_if_something_ran_and_nothing_was_prevented(states):
    (gate,) = scoring.gates([Check("tests", state, "why") for state in states], GATES)
    assert gate.passed == ("ran" in states and set(states) <= {"ran", "skipped"})
    assert (gate.reason is None) == gate.passed


def test_the_documented_crap_figures():
    assert [formula.crap(cc, 0) for cc in (5, 6)] == [30, 42]
    assert [formula.percent_needed(cc, 30) for cc in (5, 10, 20, 30, 31)] == [0, 42, 71, 100, None]
    bands = [formula.band(score) for score in (10, 10.1, 30, 30.1, 49.9, 50, 99.9, 100)]
    assert bands == ["low", "moderate", "moderate", "high", "high", "severe", "severe", "critical"]


@given(st.integers(6, 30))
def test_the_coverage_asked_for_is_the_least_that_passes(cc):
    needed = formula.percent_needed(cc, 30)
    assert not formula.is_over(formula.crap(cc, needed / 100), 30)
    assert formula.is_over(formula.crap(cc, (needed - 1) / 100), 30)


def test_a_failed_gate_gives_its_checks_reason_or_else_counts_what_failed_it():
    findings = (ERROR, ERROR, WARNING, replace(ERROR, severity="note"))
    cases = [("ran", "its own"), ("ran", None), ("broken", "the linter crashed")]
    reasons = [scoring.gates([Check("lint", state, reason, findings)], ())[0].reason for state, reason in cases]
    assert reasons == ["its own", "2 errors", "2 errors"]


def test_a_skipped_gate_gives_each_reason_once():
    checks = [Check("lint", "skipped", reason) for reason in ("turned off", "no linter", "turned off")]
    assert scoring.gates(checks, ())[0].reason == "turned off; no linter"


def test_only_blocked_tests_fail_a_run_in_which_no_gate_failed():
    assert verdict([Check("tests"), Check("lint", "blocked", "the build failed")]) == "pass"
    assert verdict([Check("tests", "blocked", "the build failed")]) == "fail"
