"""Has mutants tried, and records what came of them."""

from scorecard.analysis.assemble import Results
from scorecard.engines.mutation.tally import Trial, tally
from scorecard.engines.subject import Subject
from scorecard.rules import unavailable


def try_mutants(subject: Subject, results: Results) -> Trial:
    return Trial(checks=[unavailable("mutation", "no mutation tool is installed", "Install one.")])


def record_trial(trial: Trial, subject: Subject, results: Results) -> None:
    results.mutation, checks, results.rows = tally(trial, subject, results.rows, results.parsed)
    results.checks += checks
    results.runs += trial.runs
